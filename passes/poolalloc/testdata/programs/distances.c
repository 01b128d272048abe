// An object's distance from null is its address.
#include <stdint.h>

#include "list.h"

static void *volatile origin;

__attribute__((noinline)) static uintptr_t distance(void *to, void *from) { return (uintptr_t)to - (uintptr_t)from; }

int main(void) {
  struct node *list = NEW(NULL, 7); // plain
  printf("%ld\n", consume((struct node *)distance(list, origin)));
}
