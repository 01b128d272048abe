// A pointer to a link may be into a table or into an entry, and the two stay apart.
#include "list.h"

static struct node **find(struct node **table, long value) {
  struct node **link = &table[value % 8];
  while (*link && (*link)->value != value) link = &(*link)->next;
  return link;
}

// The link is all that is left of the object that it is in.
static struct node **first_link(struct node **other, int fresh) {
  return fresh ? &NEW(NULL, 0)->next : other; // pooled
}

// It only frees, but not only what goes with the caller's pool.
static struct node *spare;
static void discard(struct node *list) {
  free(list);
  free(spare);
}

static void discard_both(void) {
  spare = NEW(NULL, 0);
  discard(NEW(NULL, 0)); // pooled
}

int main(int argc, char **argv) {
  struct node **table = calloc(8, sizeof *table); // pooled
  for (long i = 0; i < 500; i++) {
    struct node **link = find(table, i * i % 61), *found = *link;
    *link = found ? found->next : NEW(NULL, i * i % 61); // pooled
    free(found);
  }
  struct node **link = first_link(table, argc);
  *link = table[0];
  table[0] = *link;
  free(link);
  for (int i = 0; i < 8; i++) printf("%ld\n", consume(table[i]));
  free(table);
  discard_both();
}
