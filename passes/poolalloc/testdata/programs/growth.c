// Neither longjmp, nor churn, nor one structure after another, makes memory grow.
#include <setjmp.h>

#include "list.h"

static jmp_buf retry;

static void give_up(void) { longjmp(retry, 1); }

static void attempt(void) {
  struct node *list = NULL;
  for (int i = 0; i < 100; i++) list = NEW(list, i); // pooled
  consume(list);
  give_up();
}

static void churn(void) {
  char *live[64] = {0};
  for (unsigned i = 0; i < 300000; i++) {
    free(live[i * 37 % 64]);
    live[i * 37 % 64] = malloc(i * 13 % 700 + 1); // pooled
    *live[i * 37 % 64] = 1;
  }
  for (int i = 0; i < 64; i++) free(live[i]);
}

// Each list is freed before the next is made, though all four pools last as long as the function.
#define PHASE                                            \
  {                                                      \
    struct node *list = NULL;                            \
    for (int i = 0; i < 200000; i++) list = NEW(list, i); \
    printf("%ld\n", consume(list));                      \
  }

int main(void) {
  static int attempts;
  setjmp(retry);
  if (++attempts < 10000) attempt();
  churn();
  PHASE PHASE PHASE PHASE // pooled
}
