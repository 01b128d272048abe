// A module without main: its callers allocate and free with the C library.
#include "../programs/list.h"

struct node *visible;
static struct node *hidden;

struct node *push(struct node *list, long value) { return NEW(list, value); }
long release(struct node *list) { return consume(list); }
void publish(void) { visible = push(visible, 1); }
void keep(struct node *node) { hidden = push(fill(node, hidden, 2), 3); }
long flush(void) { return consume(hidden); }
long scratch(void) { return release(push(push(NULL, 4), 5)); }
