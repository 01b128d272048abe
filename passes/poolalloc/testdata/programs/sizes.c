// Odd, large and impossible sizes, and alignment.
#include <errno.h>
#include <string.h>

#include "list.h"

static volatile size_t huge = -1, none = 0;

static void resize(void) {
  unsigned char *blocks[5] = {0};
  size_t sizes[5] = {0}, sum = 0;
  for (size_t step = 1; step < 400; step++) {
    size_t i = step * 3 % 5, size = step * step % (step % 3 ? 90 : 3000) + 1;
    if (step % 17 == 0) free(blocks[i]), blocks[i] = NULL, sizes[i] = 0;
    blocks[i] = realloc(blocks[i], size); // pooled
    for (size_t j = 0; j < size && j < sizes[i]; j++) sum = sum * 31 + blocks[i][j];
    memset(blocks[i], step, sizes[i] = size);
  }
  printf("%zu\n", sum);
  for (int i = 0; i < 5; i++) {
    unsigned char *volatile refused = realloc(blocks[i], huge - i); // pooled
    printf("%d %d\n", !refused, blocks[i][0]);
    unsigned char *volatile emptied = realloc(blocks[i], none); // pooled
    printf("%d\n", !emptied);
  }
}

static void zeroes(void) {
  int dirty = 0;
  for (size_t size = 0; size < 1200; size += 7) {
    char *volatile block = calloc(size, 1); // pooled
    for (size_t i = 0; i < size; i++) dirty |= block[i], block[i] = 1;
    free(block);
  }
  void *volatile a = malloc(none), *volatile b = a; // pooled
  a = malloc(none); // pooled
  printf("%d %d\n", dirty, a != b);
  free(a), free(b);
}

static void impossible(void) {
  void *volatile block = malloc(huge); // pooled
  printf("%d %d\n", !block, *(volatile int *)&errno == ENOMEM);
  block = malloc(huge - 20); // pooled
  printf("%d\n", !block);
  block = calloc(huge / 2 + 2, 2); // pooled
  printf("%d\n", !block);
  free(block);
}

typedef float four __attribute__((vector_size(16)));
struct particle {
  struct particle *next;
  four speed;
};

static void aligned(void) {
  struct particle *list = NULL;
  for (int i = 0; i < 50; i++) {
    struct particle *p = malloc(sizeof *p + i * 4 * !none); // pooled
    *(volatile four *)&p->speed = (four){i, 1, 2, 3};
    p->next = list, list = p;
  }
  float sum = 0;
  for (struct particle *next; list; list = next) sum += (*(volatile four *)&list->speed)[0], next = list->next, free(list);
  char *lines[9];
  int misaligned = 0;
  for (int i = 0; i < 9; i++) lines[i] = aligned_alloc(64, 64); // pooled
  for (int i = 0; i < 9; i++) misaligned |= (lines[i] - lines[0]) % 64, free(lines[i]);
  void *volatile page = aligned_alloc(4096 + none, 4096); // plain
  free(page);
  printf("%g %d\n", sum, misaligned);
}

int main(void) {
  resize();
  zeroes();
  impossible();
  aligned();
}
