#include "../programs/list.h"

extern struct node *shared;
void keep(struct node *), set_hook(void (*)(struct node *));

static void print(struct node *list) { printf("%ld\n", consume(list)); }

__attribute__((constructor)) static void start(void) {
  shared = NEW(NULL, 6);
  keep(NEW(NULL, 0));
  set_hook(print);
}

__attribute__((destructor)) static void stop(void) { print(shared); }
