// Pointers that travel as integers, as bytes, as text, and through the C library.
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "list.h"

static uintptr_t tagged(void) { return (uintptr_t)NEW(NULL, 1) | 1; } // plain

union word {
  struct node *pointer;
  uintptr_t bits;
  double real;
  unsigned halves[2];
};

static void tagged_in_union(union word *out) {
  out->pointer = NEW(NULL, 2); // either
  out->bits += 3;
}

static void as_double(double *out) {
  union word word = {NEW(NULL, 3)}; // either
  *out = word.real;
}

static void as_halves(unsigned *low, unsigned *high) {
  union word word = {NEW(NULL, 4)}; // either
  *low = word.halves[0];
  *high = word.halves[1];
}

static void byte_by_byte(void *out) {
  struct node *list = NEW(NULL, 5); // either
  for (size_t i = 0; i < sizeof list; i++) ((volatile char *)out)[i] = ((char *)&list)[i];
}

static void as_text(char *out) { sprintf(out, "%p", (void *)NEW(NULL, 6)); } // plain

static void through_pipe(int fd) {
  struct node *list = NEW(NULL, 7); // plain
  if (write(fd, &list, sizeof list) < 0) abort();
}

static struct node *_Atomic published;
static void atomically(void) { published = NEW(NULL, 8); } // either

struct __attribute__((packed)) odd {
  char tag;
  struct node *list;
};
static void unaligned(struct odd *out) {
  struct odd odd = {1, NEW(NULL, 9)}; // either
  memcpy(out, &odd, sizeof odd);
}

struct holder {
  long key;
  struct node link;
};
static struct node *interior(void) { return fill(&((struct holder *)malloc(sizeof(struct holder)))->link, NULL, 10); } // pooled

static char *number_end(void) {
  char *text = strdup("12ab"), *end; // pooled
  strtol(text, &end, 10);
  return strchr(end, 'b');
}

static void lines(void) {
  char text[] = "a line that is much longer than its first buffer\nshort\n";
  FILE *file = fmemopen(text, strlen(text), "r");
  size_t size = 4;
  char *line = malloc(size); // plain
  while (getline(&line, &size, file) > 0) fputs(line, stdout);
  free(line);
  fclose(file);
}

int main(int argc, char **argv) {
  printf("%ld\n", consume((struct node *)(tagged() & ~(uintptr_t)1)));
  union word a, b, c;
  tagged_in_union(&a);
  a.bits -= 3;
  as_double(&b.real);
  as_halves(&c.halves[0], &c.halves[1]);
  printf("%ld %ld %ld\n", consume(a.pointer), consume(b.pointer), consume(c.pointer));
  struct node *copied, *parsed, *piped;
  byte_by_byte(&copied);
  char text[32];
  as_text(text);
  sscanf(text, "%p", (void **)&parsed);
  int fds[2];
  if (pipe(fds)) return 1;
  through_pipe(fds[1]);
  if (read(fds[0], &piped, sizeof piped) < 0) return 1;
  printf("%ld %ld %ld\n", consume(copied), consume(parsed), consume(piped));
  atomically();
  struct odd odd;
  unaligned(&odd);
  struct node *link = interior();
  printf("%ld %ld %ld\n", consume(published), consume(odd.list), link->value);
  free((char *)link - __builtin_offsetof(struct holder, link));
  char *end = number_end();
  puts(end);
  free(end - 3);
  lines();
  char *either = argc > 5 ? strdup("ours") : strndup("theirs", 3); // plain
  puts(either);
  free(either);
}
