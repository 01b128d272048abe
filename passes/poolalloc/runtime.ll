; The allocator that poolalloc adds to its output. iN is an integer as wide as a
; pointer, WORD its bytes, and a name that starts with a dot gets the pass's prefix.
;
; A pool cuts objects from slabs, which it gets from malloc. If its objects have
; one size, they have no header and there is one free list. Otherwise, if any is
; ever freed, each has its capacity in the word before it, and there is a free
; list for each capacity. Objects above LARGEST bytes come from malloc one by one,
; after 32 bytes that link them to the pool and end with a capacity of zero.
; So do small ones while a quarter of the slabs lies idle on other sizes' lists.

;; pools

;  0 slot: the size of every object, or zero     1 alignment     2 bytes of header
;  3 weight of the objects in use in slabs       4 bytes in slabs, which is also the size of the next
;  5 free list     6 next unused byte            7 end of the last slab
;  8 slabs         9 large objects              10 free lists, at the offset of their capacity
%Pool = type { iN, iN, iN, iN, iN, ptr, ptr, ptr, ptr, ptr, ptr }

@.no.lists = internal constant { ptr, [LARGEST x i8] } zeroinitializer

define internal void @.create(ptr %pool, iN %slot, iN %align, iN %header, iN %growth) inlinehint nounwind {
  %a = insertvalue %Pool zeroinitializer, iN %slot, 0
  %b = insertvalue %Pool %a, iN %align, 1
  %c = insertvalue %Pool %b, iN %header, 2
  %d = insertvalue %Pool %c, iN %growth, 4
  %e = insertvalue %Pool %d, ptr @.no.lists, 10
  store %Pool %e, ptr %pool
  ret void
}

define internal void @.destroy(ptr %pool) nounwind {
  %large.at = getelementptr %Pool, ptr %pool, i32 0, i32 9
  call void @.release.chain(ptr %large.at)
  call void @.release.slabs(ptr %pool)
  ret void
}

define internal void @.release.chain(ptr %head) nounwind {
entry:
  %first = load ptr, ptr %head
  store ptr null, ptr %head
  br label %test
test:
  %block = phi ptr [ %first, %entry ], [ %next, %release ]
  %last = icmp eq ptr %block, null
  br i1 %last, label %done, label %release
release:
  %next = load ptr, ptr %block
  call void @free(ptr %block)
  br label %test
done:
  ret void
}

define internal void @.release.slabs(ptr %pool) noinline nounwind {
  %slabs.at = getelementptr %Pool, ptr %pool, i32 0, i32 8
  call void @.release.chain(ptr %slabs.at)
  %growth.at = getelementptr %Pool, ptr %pool, i32 0, i32 4
  %growth = load iN, ptr %growth.at
  call void @.keep.pages(iN %growth)
  store { iN, ptr, ptr, ptr } zeroinitializer, ptr %growth.at
  %lists.at = getelementptr %Pool, ptr %pool, i32 0, i32 10
  %lists = load ptr, ptr %lists.at
  store ptr @.no.lists, ptr %lists.at
  %is.shared = icmp eq ptr %lists, @.no.lists
  %own = select i1 %is.shared, ptr null, ptr %lists
  call void @free(ptr %own)
  ret void
}

@.kept = internal global iN 131072, align WORD

; glibc returns the free top of its heap to the kernel, and the next pool would
; fault it in again. But it keeps twice the largest mapped block that was ever
; freed, up to 32 MB, so this frees an untouched one as large as the pool was.
define internal void @.keep.pages(iN %released) nounwind {
  %sink = alloca ptr
  %capped = icmp ugt iN %released, 33000000
  %size = select i1 %capped, iN 33000000, iN %released
  %kept = load atomic iN, ptr @.kept monotonic, align WORD
  %grew = icmp ugt iN %size, %kept
  %helps = and i1 %grew, IS_GLIBC
  br i1 %helps, label %raise, label %done
raise:
  store atomic iN %size, ptr @.kept monotonic, align WORD
  %block = call ptr @malloc(iN %size)
  store volatile ptr %block, ptr %sink
  call void @free(ptr %block)
  br label %done
done:
  ret void
}

; Adds, and gives the largest size on overflow, which the C library then refuses.
define internal iN @.add(iN %a, iN %b) nounwind {
  %sum = add iN %a, %b
  %wrapped = icmp ult iN %sum, %a
  %size = select i1 %wrapped, iN -1, iN %sum
  ret iN %size
}

; Adds to the weight in use, and returns it. An object weighs one, or, if sizes
; vary, its capacity and 16, which is no less than it takes of a slab.
define internal iN @.count(ptr %pool, iN %step) alwaysinline nounwind {
  %live.at = getelementptr %Pool, ptr %pool, i32 0, i32 3
  %before = load iN, ptr %live.at
  %live = add iN %before, %step
  store iN %live, ptr %live.at
  ret iN %live
}

; Takes an object from a free list, or else cuts its bytes from the last slab.
define internal ptr @.take(ptr %pool, ptr %list, iN %bytes, iN %weight) alwaysinline nounwind {
  %head = load ptr, ptr %list
  %empty = icmp eq ptr %head, null
  br i1 %empty, label %cut, label %reuse
reuse:
  %rest = load ptr, ptr %head, align 4
  store ptr %rest, ptr %list
  br label %done
cut:
  %next.at = getelementptr %Pool, ptr %pool, i32 0, i32 6
  %end.at = getelementptr %Pool, ptr %pool, i32 0, i32 7
  %next = load ptr, ptr %next.at
  %end = load ptr, ptr %end.at
  %after = getelementptr i8, ptr %next, iN %bytes
  %full = icmp ugt ptr %after, %end
  br i1 %full, label %grow, label %bump
bump:
  store ptr %after, ptr %next.at
  br label %done
grow:
  %first = call ptr @.grow(ptr %pool, iN %bytes, iN %weight)
  ret ptr %first
done:
  %object = phi ptr [ %head, %reuse ], [ %next, %bump ]
  %live = call iN @.count(ptr %pool, iN %weight)
  ret ptr %object
}

; Starts a slab that doubles the pool, up to the largest.
; If memory is short, it is as small as will do. A pool with idle slabs gets none.
define internal ptr @.grow(ptr %pool, iN %bytes, iN %weight) cold noinline nounwind {
entry:
  %align.at = getelementptr %Pool, ptr %pool, i32 0, i32 1
  %align = load iN, ptr %align.at
  %growth.at = getelementptr %Pool, ptr %pool, i32 0, i32 4
  %growth = load iN, ptr %growth.at
  %padded = add iN %bytes, %align
  %least = add iN %padded, 16
  %capped = icmp ugt iN %growth, 262080
  %most = call iN @.largest.slab(iN %growth)
  %step = select i1 %capped, iN %most, iN %growth
  %several = shl iN %least, 2
  %small = icmp ult iN %step, %several
  %wanted = select i1 %small, iN %several, iN %step
  %header.at = getelementptr %Pool, ptr %pool, i32 0, i32 2
  %header = load iN, ptr %header.at
  %has.lists = icmp ne iN %header, 0
  %used = call iN @.count(ptr %pool, iN 0)
  %quarter = lshr iN %growth, 2
  %enough = sub iN %growth, %quarter
  %sparse = icmp ult iN %used, %enough
  %may.idle = and i1 %has.lists, %capped
  %idle = and i1 %may.idle, %sparse
  br i1 %idle, label %fail, label %ask
ask:
  %size = phi iN [ %wanted, %entry ], [ %least, %short ]
  %slab = call ptr @malloc(iN %size)
  %failed = icmp eq ptr %slab, null
  br i1 %failed, label %short, label %start
short:
  %hopeless = icmp eq iN %size, %least
  br i1 %hopeless, label %fail, label %ask
fail:
  ret ptr null
start:
  %grown = add iN %growth, %size
  store iN %grown, ptr %growth.at
  call void @.populate(ptr %slab, iN %size, iN %growth)
  %slabs.at = getelementptr %Pool, ptr %pool, i32 0, i32 8
  %slabs = load ptr, ptr %slabs.at
  store ptr %slabs, ptr %slab
  store ptr %slab, ptr %slabs.at
; The first object leaves room for the link and for a header.
  %base = getelementptr i8, ptr %slab, iN 16
  %address = ptrtoint ptr %base to iN
  %negated = sub iN 0, %address
  %mask = add iN %align, -1
  %skip = and iN %negated, %mask
  %object = getelementptr i8, ptr %base, iN %skip
  %next = getelementptr i8, ptr %object, iN %bytes
  %next.at = getelementptr %Pool, ptr %pool, i32 0, i32 6
  store ptr %next, ptr %next.at
  %end = getelementptr i8, ptr %slab, iN %size
  %end.at = getelementptr %Pool, ptr %pool, i32 0, i32 7
  store ptr %end, ptr %end.at
  %live = call iN @.count(ptr %pool, iN %weight)
  ret ptr %object
}

define internal ptr @.get(ptr %pool, iN %size) alwaysinline nounwind {
  %slot = load iN, ptr %pool
  %varies = icmp eq iN %slot, 0
  br i1 %varies, label %any, label %uniform
uniform:
  %only = getelementptr %Pool, ptr %pool, i32 0, i32 5
  %plain = call ptr @.take(ptr %pool, ptr %only, iN %slot, iN 1)
  ret ptr %plain
any:
  %is.large = icmp ugt iN %size, LARGEST
  br i1 %is.large, label %large, label %small
large:
  %total = call iN @.add(iN %size, iN 32)
  %block = call ptr @malloc(iN %total)
  %linked = call ptr @.link(ptr %pool, ptr %block)
  ret ptr %linked
small:
  %is.zero = icmp eq iN %size, 0
  %below = add iN %size, -1
  %last = select i1 %is.zero, iN 0, iN %below
  %whole = and iN %last, -WORD
  %capacity = add iN %whole, WORD
  %lists.at = getelementptr %Pool, ptr %pool, i32 0, i32 10
  %lists = load ptr, ptr %lists.at
  %list = getelementptr i8, ptr %lists, iN %capacity
  %align.at = getelementptr %Pool, ptr %pool, i32 0, i32 1
  %align = load iN, ptr %align.at
  %header.at = getelementptr %Pool, ptr %pool, i32 0, i32 2
  %header = load iN, ptr %header.at
  %needed = add iN %whole, %header
  %mask = add iN %align, -1
  %filled = or iN %needed, %mask
  %bytes = add iN %filled, 1
  %weight = add iN %capacity, 16
  %object = call ptr @.take(ptr %pool, ptr %list, iN %bytes, iN %weight)
  %failed = icmp eq ptr %object, null
  br i1 %failed, label %large, label %taken
taken:
  %bare = icmp eq iN %header, 0
  br i1 %bare, label %done, label %label
label:
  %capacity.at = getelementptr i8, ptr %object, iN -WORD
  store iN %capacity, ptr %capacity.at
  br label %done
done:
  ret ptr %object
}

; A large object's block starts with the next block, and with what points to this one.
define internal ptr @.link(ptr %pool, ptr %block) noinline nounwind {
  %failed = icmp eq ptr %block, null
  br i1 %failed, label %fail, label %link
fail:
  ret ptr null
link:
  %large.at = getelementptr %Pool, ptr %pool, i32 0, i32 9
  %next = load ptr, ptr %large.at
  call void @.chain(ptr %block, ptr %next)
  call void @.chain(ptr %large.at, ptr %block)
  %object = getelementptr i8, ptr %block, iN 32
  %capacity.at = getelementptr i8, ptr %object, iN -WORD
  store iN 0, ptr %capacity.at
  ret ptr %object
}

define internal ptr @.unlink(ptr %object) nounwind {
  %block = getelementptr i8, ptr %object, iN -32
  %next = load ptr, ptr %block
  %back.at = getelementptr ptr, ptr %block, iN 1
  %back = load ptr, ptr %back.at
  call void @.chain(ptr %back, ptr %next)
  ret ptr %block
}

define internal void @.chain(ptr %from, ptr %block) nounwind {
  store ptr %block, ptr %from
  %last = icmp eq ptr %block, null
  br i1 %last, label %done, label %back
back:
  %back.at = getelementptr ptr, ptr %block, iN 1
  store ptr %from, ptr %back.at
  br label %done
done:
  ret void
}

; Puts an object on a free list. The fence emits no code: it keeps type-based
; alias analysis from moving the object's accesses past those of its successor.
; A pool that has grown gives its slabs back with its last object.
define internal void @.give(ptr %pool, ptr %list, ptr %object, iN %weight) alwaysinline nounwind {
  fence syncscope("singlethread") seq_cst
  %head = load ptr, ptr %list
  store ptr %head, ptr %object, align 4
  store ptr %object, ptr %list
  %less = sub iN 0, %weight
  %live = call iN @.count(ptr %pool, iN %less)
  %is.last = icmp eq iN %live, 0
  br i1 %is.last, label %last, label %done
last:
  %growth.at = getelementptr %Pool, ptr %pool, i32 0, i32 4
  %growth = load iN, ptr %growth.at
  %grown = icmp ugt iN %growth, 65536
  br i1 %grown, label %release, label %done
release:
  call void @.release.slabs(ptr %pool)
  br label %done
done:
  ret void
}

define internal void @.put(ptr %pool, ptr %object) alwaysinline nounwind {
  %nothing = icmp eq ptr %object, null
  br i1 %nothing, label %done, label %some
some:
  %only = getelementptr %Pool, ptr %pool, i32 0, i32 5
  %slot = load iN, ptr %pool
  %varies = icmp eq iN %slot, 0
  br i1 %varies, label %any, label %give
any:
  %capacity.at = getelementptr i8, ptr %object, iN -WORD
  %capacity = load iN, ptr %capacity.at
  %lists.at = getelementptr %Pool, ptr %pool, i32 0, i32 10
  %lists = load ptr, ptr %lists.at
  %sized = getelementptr i8, ptr %lists, iN %capacity
  %heavy = add iN %capacity, 16
  %is.large = icmp eq iN %capacity, 0
  %is.first = icmp eq ptr %lists, @.no.lists
  %is.rare = or i1 %is.large, %is.first
  br i1 %is.rare, label %rare, label %give
rare:
  call void @.put.rare(ptr %pool, ptr %object, iN %capacity, iN %heavy)
  br label %done
give:
  %list = phi ptr [ %only, %some ], [ %sized, %any ]
  %weight = phi iN [ 1, %some ], [ %heavy, %any ]
  call void @.give(ptr %pool, ptr %list, ptr %object, iN %weight)
  br label %done
done:
  ret void
}

; Frees a large object, or the first small one, for which it makes the lists.
define internal void @.put.rare(ptr %pool, ptr %object, iN %capacity, iN %weight) noinline nounwind {
  %is.large = icmp eq iN %capacity, 0
  br i1 %is.large, label %large, label %first
large:
  %block = call ptr @.unlink(ptr %object)
  call void @free(ptr %block)
  br label %done
first:
  %span = add iN LARGEST, WORD
  %lists = call ptr @calloc(iN %span, iN 1)
  %failed = icmp eq ptr %lists, null
  br i1 %failed, label %done, label %give
give:
  %lists.at = getelementptr %Pool, ptr %pool, i32 0, i32 10
  store ptr %lists, ptr %lists.at
  %list = getelementptr i8, ptr %lists, iN %capacity
  call void @.give(ptr %pool, ptr %list, ptr %object, iN %weight)
  br label %done
done:
  ret void
}

; A pool of over 2 MB is likely to fill its next slab too. On Linux, one call to
; madvise(MADV_POPULATE_WRITE) spares it the page faults; old kernels refuse that.

;; linux

; That is 256 KB less malloc's own header. A pool of 32 MB grows by as much again,
; in huge pages, of which at most one is resident before it is used.
define internal iN @.largest.slab(iN %growth) nounwind {
  %is.huge = icmp ugt iN %growth, 33554432
  %size = select i1 %is.huge, iN 33554432, iN 262080
  ret iN %size
}

define internal void @.populate(ptr %slab, iN %size, iN %growth) nounwind {
  %is.large = icmp ugt iN %growth, 2097152
  br i1 %is.large, label %populate, label %done
populate:
  %address = ptrtoint ptr %slab to iN
  %into = and iN %address, 4095
  %back = sub iN 0, %into
  %page = getelementptr i8, ptr %slab, iN %back
  %length = add iN %size, %into
; The advice is MADV_HUGEPAGE, or else MADV_POPULATE_WRITE.
  %is.huge = icmp ugt iN %size, 262080
  %advice = select i1 %is.huge, i32 14, i32 23
  %ignored = call i32 @madvise(ptr %page, iN %length, i32 %advice)
  br label %done
done:
  ret void
}

;; elsewhere

define internal iN @.largest.slab(iN %growth) nounwind {
  ret iN 262080
}

define internal void @.populate(ptr %slab, iN %size, iN %growth) nounwind {
  ret void
}

; The rest is what each routine does when its descriptor %pool is not null.

;; malloc
  %object = call ptr @.get(ptr %pool, iN %a0)
  ret ptr %object

;; aligned_alloc
  %object = call ptr @.get(ptr %pool, iN %a1)
  ret ptr %object

;; free
  call void @.put(ptr %pool, ptr %a0)
  ret void

;; new
; When memory runs out, the operator itself runs the new-handler, or throws.
  %object = call ptr @.get(ptr %pool, iN %a0)
  %failed = icmp eq ptr %object, null
  br i1 %failed, label %short, label %done
short:
  %more = call iN @.add(iN %a0, iN 1024)
  %spare = call ptr NEW nobuiltin cold
  %refused = icmp eq ptr %spare, null
  br i1 %refused, label %done, label %retry
retry:
  call void DELETE nobuiltin
  br label %pooled
done:
  ret ptr %object

;; calloc
  %size = mul iN %a0, %a1
  %both = or iN %a0, %a1
  %either.large = icmp ugt iN %both, 65535
  %size.large = icmp ugt iN %size, LARGEST
  %is.large = or i1 %either.large, %size.large
  br i1 %is.large, label %check, label %small
check:
  %is.zero = icmp eq iN %a0, 0
  %no.bytes = icmp eq iN %a1, 0
  %is.empty = or i1 %is.zero, %no.bytes
  br i1 %is.empty, label %small, label %large
large:
  %most = udiv iN -1, %a0
  %overflows = icmp ugt iN %a1, %most
  %wanted = select i1 %overflows, iN -1, iN %size
  %total = call iN @.add(iN %wanted, iN 32)
  %block = call ptr @calloc(iN %total, iN 1)
  %linked = call ptr @.link(ptr %pool, ptr %block)
  ret ptr %linked
small:
  %object = call ptr @.get(ptr %pool, iN %size)
  %failed = icmp eq ptr %object, null
  br i1 %failed, label %done, label %clear
clear:
  call void @llvm.memset.p0.iN(ptr %object, i8 0, iN %size, i1 false)
  br label %done
done:
  ret ptr %object

;; strdup
  br label %scan
scan:
  %length = phi iN [ 0, %pooled ], [ %size, %scan ]
  %at = getelementptr i8, ptr %a0, iN %length
  %byte = load i8, ptr %at
  %size = add iN %length, 1
  %ends = icmp eq i8 %byte, 0
  br i1 %ends, label %allocate, label %scan
allocate:
  %object = call ptr @.get(ptr %pool, iN %size)
  %failed = icmp eq ptr %object, null
  br i1 %failed, label %done, label %copy
copy:
  call void @llvm.memcpy.p0.p0.iN(ptr %object, ptr %a0, iN %size, i1 false)
  br label %done
done:
  ret ptr %object

;; realloc
  %is.new = icmp eq ptr %a0, null
  br i1 %is.new, label %new, label %old
new:
  %fresh = call ptr @.get(ptr %pool, iN %a1)
  ret ptr %fresh
old:
  %is.zero = icmp eq iN %a1, 0
  %frees = and i1 %is.zero, FREES_ON_ZERO
  br i1 %frees, label %release, label %resize
resize:
  %capacity.at = getelementptr i8, ptr %a0, iN -WORD
  %capacity = load iN, ptr %capacity.at
  %is.large = icmp eq iN %capacity, 0
  br i1 %is.large, label %large, label %small
large:
  %block = call ptr @.unlink(ptr %a0)
  %total = call iN @.add(iN %a1, iN 32)
  %resized = call ptr @realloc(ptr %block, iN %total)
  %refused = icmp eq ptr %resized, null
  %kept = select i1 %refused, ptr %block, ptr %resized
  %linked = call ptr @.link(ptr %pool, ptr %kept)
  %answer = select i1 %refused, ptr null, ptr %linked
  ret ptr %answer
small:
  %fits = icmp ule iN %a1, %capacity
  br i1 %fits, label %same, label %move
same:
  ret ptr %a0
move:
  %object = call ptr @.get(ptr %pool, iN %a1)
  %failed = icmp eq ptr %object, null
  br i1 %failed, label %fail, label %copy
fail:
  ret ptr null
copy:
  call void @llvm.memcpy.p0.p0.iN(ptr %object, ptr %a0, iN %capacity, i1 false)
  br label %release
release:
  %result = phi ptr [ null, %old ], [ %object, %copy ]
  call void @.put(ptr %pool, ptr %a0)
  ret ptr %result
