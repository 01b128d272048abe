package trials

import (
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"
)

type node struct {
	weight int
	name   string
	edges  []*node
}

func (n *node) Error() string { return n.name }

type label string

func (l label) String() string { return string(l) }

func interfaces() string {
	var j journal
	type stringer interface{ String() string }
	first := &node{name: "node"}
	for _, value := range []any{first, label("label"), 1000, "text", nil, errors.Join(errors.New("other"), first)} {
		switch value := value.(type) {
		case error:
			var found *node
			j.say(value.Error())
			j.truth(value == error(first))
			j.truth(errors.As(value, &found) && found == first)
		case stringer:
			j.truth(value == stringer(label("label")))
		default:
			j.truth(value == 1000)
		}
	}
	return string(j.text)
}

func maps() string {
	var j journal
	r, named, keyed := random(2), map[string]*node{}, map[any][20]int{}
	for i := range 3000 {
		name := "name " + strconv.Itoa(r.below(1500))
		if named[name] = (&node{name: name, weight: i}); i%3 == 0 {
			delete(named, "name "+strconv.Itoa(r.below(1500)))
		}
		keyed[label(name[:6])] = [20]int{7: i}
	}
	sum := 0
	for name, n := range named {
		if name == n.name {
			sum += n.weight + keyed[label(name[:6])][7]
		}
	}
	j.number(len(named))
	j.number(sum)
	return string(j.text)
}

// graph keeps changing a graph with cycles, whose objects have many sizes.
func graph() string {
	var j journal
	r := random(3)
	roots := [16]*node{}
	for i := range 4000 {
		n := &node{weight: i, name: strings.Repeat(strconv.Itoa(i), 1+r.below(1<<r.below(11)))}
		if other := roots[r.below(len(roots))]; other != nil && r.below(3) > 0 {
			n.edges, other.edges = append(n.edges, other), append(other.edges, n)
		}
		roots[r.below(len(roots))] = n
	}
	pending, seen, sum := roots[:], map[*node]bool{}, 0
	for ; len(pending) > 0; pending = pending[1:] {
		if n := pending[0]; !seen[n] {
			seen[n], pending = true, append(pending, n.edges...)
			sum += strings.Count(n.name, strconv.Itoa(n.weight))
		}
	}
	j.number(len(seen))
	j.number(sum)
	return string(j.text)
}

// reuse fills memory of many sizes, drops it, and counts the bytes that come back unzeroed.
func reuse() string {
	r, dirty := random(4), 0
	for i := range 1000 {
		room := append(make([]byte, zero+r.below(1<<r.below(17))), 0)
		room = room[:cap(room)]
		for k, b := range room {
			dirty, room[k] = dirty+int(b), 1
		}
		if i%50 == 0 {
			runtime.GC()
		}
	}
	return strconv.Itoa(dirty)
}

// huge is too large a type for the compiler to write its mask of pointers.
type huge struct {
	_    [20_000]*int
	last string
}

// wide has a long mask, which ends before the type does.
type wide struct {
	_    [1000]int
	last string
	_    [3]byte
}

// tailed has a field whose address would lie past its end, but for padding.
type tailed struct {
	text string
	end  struct{}
}

var (
	global = []string{"static"}
	pool   sync.Pool
)

// holders hides the only pointer to a fresh string in each kind of place, and collects.
func holders() string {
	var j journal
	fresh := func(text string) string { return strings.Repeat(text, 9) }
	type getter = func() string
	var getters []getter
	for _, hide := range []func(string) getter{
		func(s string) getter { return label(s).String },
		func(s string) getter { s = s[len(s)-1:]; return func() string { return s } },
		func(s string) getter { return unbox[string](s, func(s string) string { return s }) },
		func(s string) getter { return unbox[[]byte]([]byte(s), func(b []byte) string { return string(b) }) },
		func(s string) getter { return unbox[pair](pair{text: s}, func(p pair) string { return p.text }) },
		func(s string) getter { h := &huge{last: s}; return func() string { return h.last } },
		func(s string) getter { p := &(&node{name: s}).name; return func() string { return *p } },
		func(s string) getter { a := []string{"", s}[:0]; return func() string { return a[:2][1] } },
		func(s string) getter {
			a := slices.Repeat([]pair{{text: s}}, 99)
			clear(a[:98])
			return func() string { return a[98].text }
		},
		func(s string) getter {
			end := &(&tailed{text: s}).end
			return func() string {
				return (*tailed)(unsafe.Add(unsafe.Pointer(end), -int(unsafe.Offsetof(tailed{}.end)))).text
			}
		},
		func(s string) getter { h := make([]huge, 2); h[1].last = s; return func() string { return h[1].last } },
		func(s string) getter { w := make([]wide, 3); w[2].last = s; return func() string { return w[2].last } },
		func(s string) getter {
			m := map[[20]string][20]string{{19: s}: {18: fresh(s)}}
			return func() (text string) {
				for key, value := range m {
					text += key[19] + value[18]
				}
				return text
			}
		},
		func(s string) getter { global[0] = s; return func() string { return global[0] } },
	} {
		getters = append(getters, hide(fresh(strconv.Itoa(len(getters)))))
	}
	pool.Put(fresh("p"))
	inFrame := [2]pair{1: {text: fresh("f")}}
	func() {
		for i := range 3 {
			defer j.say(fresh(strconv.Itoa(i)))
		}
		defer j.say(fresh("d"))
		defer func() { runtime.GC(); j.say(recover().(string)) }()
		panic(fresh("r"))
	}()
	for _, get := range getters {
		j.say(get())
	}
	j.say(inFrame[zero+1].text)
	pooled, _ := pool.Get().(string)
	j.truth(pooled == "" || pooled == fresh("p"))
	return string(j.text)
}

//go:noinline
func unbox[T any](boxed any, text func(T) string) func() string {
	return func() string { return text(boxed.(T)) }
}
