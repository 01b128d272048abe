// A module with main that names nothing of plugin.c, which runs from constructors and destructors.
#include "../programs/list.h"

struct node *shared;
static struct node *hidden;
static void (*hook)(struct node *);

void keep(struct node *node) { hidden = fill(node, hidden, 1); }
void set_hook(void (*function)(struct node *)) { hook = function; }

int main(void) {
  shared = NEW(shared, 2);
  hidden = NEW(hidden, 3);
  printf("%ld\n", consume(hidden));
  if (hook) hook(NEW(NEW(NULL, 4), 5));
}
