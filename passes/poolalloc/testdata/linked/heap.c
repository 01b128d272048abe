// The least of allocators, for narrow.c.
typedef __SIZE_TYPE__ size_t;
static _Alignas(16) char heap[1 << 24];
static size_t used;

void *malloc(size_t size) { return heap + (used += (size + 15) & -16) - ((size + 15) & -16); }
void *calloc(size_t count, size_t size) { return malloc(count * size); }
void *realloc(void *old, size_t size) { return __builtin_memmove(malloc(size), old, size); }
void free(void *block) {}

int main(int, char **);
__attribute__((export_name("run"))) int run(void) { return main(0, 0); }
