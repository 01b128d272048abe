#include "../programs/list.h"

extern struct node *visible;
struct node *push(struct node *, long);
long release(struct node *), flush(void), scratch(void);
void publish(void), keep(struct node *);

int main(void) {
  publish();
  keep(NEW(NULL, 0));
  printf("%ld %ld %ld\n", consume(push(NEW(NULL, 6), 7)), release(push(NEW(NULL, 8), 9)), consume(visible));
  printf("%ld %ld\n", flush(), scratch());
}
