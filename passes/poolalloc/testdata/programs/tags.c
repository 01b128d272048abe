// A tag in the low bits of a pointer relies on malloc's alignment, though no access does.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

union word {
  int *pointer;
  uintptr_t bits;
};

int main(void) {
  static union word words[8];
  for (int i = 0; i < 8; i++) {
    words[i].pointer = malloc(5 * sizeof(int)); // pooled
    *words[i].pointer = i;
    words[i].bits |= 8 + i;
  }
  for (int i = 0; i < 8; i++) {
    int tag = words[i].bits % 16;
    words[i].bits -= 8 + i;
    printf("%d %d\n", tag, *words[i].pointer);
  }
  for (int i = 0; i < 8; i++) free(words[i].pointer);
}
