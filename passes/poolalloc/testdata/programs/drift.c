// What is freed in sizes that the program has outgrown does not pile up.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  static char *texts[4000];
  long sum = 0;
  for (int size = 8; size <= 504; size += 8) {
    for (int i = 0; i < 4000; i++) {
      if (i % 2) {
        free(texts[i]);
        texts[i] = NULL;
      }
      texts[i] = realloc(texts[i], size); // pooled
      texts[i][size - 1] = size / 8;
      sum += texts[i][i % 2 ? size - 1 : 7];
    }
  }
  for (int i = 0; i < 4000; i++) free(texts[i]);
  printf("%ld\n", sum);
}
