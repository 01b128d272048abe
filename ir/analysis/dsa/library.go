package dsa

import (
	"strings"
	"sync"

	"github.com/optlet/optlet/ir/llvm"
)

// summary says what a function of the C or C++ library does with pointers.
type summary uint8

const (
	foreign       summary = iota // is not of those libraries
	system                       // may do anything with its arguments, but knows none of the module's names
	allocator                    // as system, unless the call is to a Routine
	spawns                       // as system, and starts a thread
	handles                      // as system, and sets a signal handler
	jumps                        // as system, and leaves frames without their cleanups
	neverCalled                  // fills empty slots of virtual tables
	intrinsic                    //
	reads                        // keeps no pointer, and moves only text and numbers
	formats                      // as reads, if its format has no %p
	prints                       // as reads, on a C++ stream
	returnsFirst                 // as reads, and returns its first argument
	returnsInside                // as reads, and returns a pointer into its first argument
	parses                       // stores a pointer into its first argument at its second
	copies                       // memcpy
	exchanges                    // moves bytes between its arguments and a file
	sorts                        // qsort
	searches                     // bsearch
	linksList                    // sets the two links at the start of its arguments
	linksTree                    // sets the three links after their first word
)

func (s summary) leastArguments() int {
	return int("00000000001112304500"[s] - '0')
}

// library lists the names for each summary. One that ends with a star is a prefix.
var library = [...]string{
	system: `stdin stdout stderr environ optarg optind opterr optopt __stdinp __stdoutp __stderrp __dso_handle getopt getopt_long
		atexit sigemptyset raise alarm setjmp _setjmp sigsetjmp __sigsetjmp getline getdelim strtok strtok_r
		asprintf vasprintf vprintf vfprintf vsprintf vsnprintf setbuf setvbuf setlocale putenv localtime gmtime mktime strftime
		ctime stat fstat mmap munmap pipe fork wait waitpid fmemopen open_memstream getrusage times gettimeofday clock_gettime
		nanosleep frexp modf realpath getcwd opendir readdir closedir pthread_mutex* pthread_cond* pthread_rwlock* pthread_attr*
		pthread_join pthread_detach pthread_self pthread_once pthread_key_create pthread_getspecific pthread_setspecific
		sem_init sem_wait sem_post sem_destroy
		__cxa_* __gxx_personality* __gcc_personality* _Unwind_Resume __libc_single_threaded __stack_chk* __ctype_* __mul* __div*
		_ZSt* _ZNS* _ZNKS* _ZTVS* _ZTVNS* _ZTVN10__cxxabiv1* _ZTIS* _ZTINS* _ZTTS* _ZTTNS* _ZTIi _ZTIl _ZTId _ZTIPKc malloc_usable_size`,
	allocator:   `memalign posix_memalign valloc reallocarray strndup`,
	spawns:      `pthread_create thrd_create _ZNSt6thread*`,
	handles:     `signal sigaction __sysv_signal bsd_signal sigset`,
	jumps:       `longjmp _longjmp siglongjmp __longjmp_chk pthread_exit thrd_exit llvm.eh.sjlj.longjmp`,
	neverCalled: `__cxa_pure_virtual __cxa_deleted_virtual`,
	intrinsic:   `llvm.*`,
	reads: `strlen strnlen strcmp strncmp strcasecmp strncasecmp strcoll strspn strcspn strerror memcmp bcmp bzero atoi atol
		atoll atof puts fputs putchar putc fputc getchar getc fgetc ungetc perror fopen fdopen fclose fflush feof ferror fseek ftell
		rewind fileno tmpfile open close lseek remove unlink isatty getenv getpid sysconf sleep usleep exit _exit _Exit abort
		__assert_fail __errno_location rand srand random srandom drand48 lrand48 mrand48 srand48 clock time difftime abs labs llabs
		toupper tolower isalpha isdigit isalnum isspace isupper islower ispunct isprint isxdigit sqrt cbrt pow exp exp2 log log2
		log10 sin cos tan asin acos atan atan2 sinh cosh tanh hypot fmod ldexp floor ceil round fabs sqrtf powf expf logf sinf cosf
		_ZSt11_Hash_bytes* _ZNKSt8__detail20_Prime_rehash_policy*`,
	formats:       `printf fprintf sprintf snprintf dprintf scanf fscanf sscanf __isoc99_* __isoc23_* __printf_chk __fprintf_chk __sprintf_chk __snprintf_chk`,
	prints:        `_ZSt16__ostream_insert* _ZNSo9_M_insertIl* _ZNSo9_M_insertIm* _ZNSo9_M_insertId* _ZNSolsEi _ZNSo3putEc`,
	returnsFirst:  `strcpy strncpy strcat strncat fgets memset`,
	returnsInside: `strchr strrchr strstr strpbrk memchr stpcpy __dynamic_cast`,
	parses:        `strtol strtoul strtoll strtoull strtod strtof __isoc23_strto*`,
	copies:        `memcpy memmove`,
	exchanges:     `read write fread fwrite`,
	sorts:         `qsort`,
	searches:      `bsearch`,
	linksList:     `_ZNSt8__detail15_List_node_base*`,
	linksTree:     `_ZSt18_Rb_tree_* _ZSt28_Rb_tree_* _ZSt29_Rb_tree_*`,
}

var summaries = sync.OnceValue(func() map[string]summary {
	byName := map[string]summary{}
	for s, names := range library {
		for _, name := range strings.Fields(names) {
			byName[name] = summary(s)
		}
	}
	return byName
})

// summaryOf finds a name, or else the longest prefix of it.
func summaryOf(name string) summary {
	const longestPrefix = 40
	s := summaries()[name]
	for n := min(len(name), longestPrefix); s == foreign && n > 0; n-- {
		s = summaries()[name[:n]+"*"]
	}
	return s
}

// classify notes what a global's name says of it, and of the module.
func (a *Analysis) classify(g *llvm.Global, entry *global) {
	routine := g.Routine()
	entry.allocates = routine != llvm.NotRoutine && routine < llvm.Free
	if g.HasBody || g.Initializer != 0 {
		a.ownAllocator = a.ownAllocator || routine != llvm.NotRoutine
		return
	}
	if g.Kind != llvm.Undeclared {
		entry.summary = summaryOf(strings.Trim(g.Name, `"`))
		if entry.allocates = entry.allocates || entry.summary == allocator; routine != llvm.NotRoutine {
			entry.summary = allocator
		}
	}
	a.Open, a.threads = a.Open || entry.summary == foreign, a.threads || entry.summary == spawns
	a.signals = a.signals || entry.summary == handles
}
