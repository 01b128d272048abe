// Calls through pointers: in tables, in arguments, and from the C library.
#include <stdarg.h>
#include <string.h>

#include "list.h"

static struct node *grow(struct node *list) { return NEW(list, 1); } // pooled
static struct node *same(struct node *list) { return list; }
static struct node *shrink(struct node *list) {
  struct node *rest = list ? list->next : NULL;
  free(list);
  return rest;
}

struct command {
  const char *name;
  struct node *(*run)(struct node *);
};
static struct command commands[] = {{"grow", grow}, {"same", same}, {"grow", grow}, {"shrink", shrink}};

static long interpret(int steps) {
  struct node *list = NULL;
  for (int i = 0; i < steps; i++) list = commands[i * 7 % 11 % 4].run(list);
  return consume(list) + (commands[0].run == grow);
}

// The second callback is known only once the first call is resolved.
typedef struct node *maker(void);
static struct node *make(void) { return NEW(NULL, 5); } // pooled
static maker *choose(void) { return make; }
static long twice_removed(maker *(*chooser)(void)) { return consume(chooser()()); }

static void with(void (*release)(void *), struct node *list) { release(list); }

static int ascending(const void *a, const void *b) { return (*(struct node **)a)->value - (*(struct node **)b)->value; }

static int trimming(const void *a, const void *b) {
  struct node *first = *(struct node **)a;
  free(first->next);
  first->next = NULL;
  return ascending(a, b);
}

static void sort(void) {
  struct node *read[9], *trimmed[9];
  for (int i = 0; i < 9; i++) {
    read[i] = NEW(NULL, i * 5 % 9); // pooled
    struct node *tail = NEW(NULL, 0); // plain
    trimmed[i] = NEW(tail, i * 5 % 9); // plain
  }
  qsort(read, 9, sizeof *read, ascending);
  qsort(trimmed, 9, sizeof *trimmed, trimming);
  struct node **found = bsearch(&read[3], read, 9, sizeof *read, ascending);
  printf("%ld\n", (*found)->value);
  for (int i = 0; i < 9; i++) printf("%ld %ld\n", consume(read[i]), consume(trimmed[i]));
}

static long consume_all(int count, ...) {
  va_list args;
  va_start(args, count);
  long sum = 0;
  while (count--) sum += consume(va_arg(args, struct node *));
  va_end(args);
  return sum;
}

static struct node *variadic_push(struct node *list, ...) { return NEW(list, 8); } // plain

__attribute__((optnone, noinline)) static void untouched(struct node *list) { free(list); }

struct wide {
  struct node *list;
  long padding[5];
};
static struct wide by_value(struct wide w) {
  w.list = NEW(w.list, w.padding[2]); // pooled
  return w;
}
static struct wide (*volatile widen)(struct wide) = by_value;

static long countdown(long n, long sum) {
  if (!n) return sum;
  sum += consume(NEW(NULL, 1)); // pooled
  return countdown(n - 1, sum);
}

static struct node *kept;
static void at_exit(void) { printf("%ld\n", consume(kept)); }

int main(void) {
  atexit(at_exit);
  kept = NEW(kept, 7); // pooled
  printf("%ld %ld\n", interpret(1000), twice_removed(choose));
  with(free, NEW(NULL, 1)); // plain
  sort();
  printf("%ld\n", consume_all(1, NEW(NULL, 2))); // plain
  printf("%ld\n", consume(variadic_push(NULL, 1)));
  untouched(NEW(NULL, 3)); // plain
  printf("%ld\n", consume(widen(widen((struct wide){.padding[2] = 4})).list));
  printf("%ld\n", countdown(1000, 0));
}
