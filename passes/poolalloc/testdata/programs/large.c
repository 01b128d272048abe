// A pool that outgrows ordinary slabs, is emptied, and does so again.
#include <stdio.h>
#include <stdlib.h>

struct page {
  struct page *next;
  long first, unused[59], last;
};

int main(void) {
  for (int round = 0; round < 2; round++) {
    struct page *pages = NULL;
    for (long i = 0; i < 80000; i++) {
      struct page *page = malloc(sizeof *page); // pooled
      page->next = pages;
      page->first = i;
      page->last = round - 2 * i;
      pages = page;
    }
    long sum = 0;
    while (pages) {
      struct page *next = pages->next;
      sum += pages->first ^ pages->last;
      free(pages);
      pages = next;
    }
    printf("%ld\n", sum);
  }
  return 0;
}
