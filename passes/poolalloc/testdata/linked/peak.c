// Prints the most bytes that were allocated at once, under AddressSanitizer.
#include <sanitizer/allocator_interface.h>
#include <stdio.h>

static size_t peak;

static void allocated(const volatile void *block, size_t size) {
  size_t bytes = __sanitizer_get_current_allocated_bytes();
  if (bytes > peak) peak = bytes;
}

static void freed(const volatile void *block) {}

__attribute__((constructor)) static void start(void) { __sanitizer_install_malloc_and_free_hooks(allocated, freed); }
__attribute__((destructor)) static void report(void) { fprintf(stderr, "%zu", peak); }
