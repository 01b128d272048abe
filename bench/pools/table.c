// A chained hash table of sessions, which keep coming and going. Each has a short list of visits.
#include <stdio.h>
#include <stdlib.h>

#include "random.h"

struct visit {
  struct visit *next;
  int page, time;
};

struct session {
  struct session *next;
  struct visit *visits;
  unsigned user, count;
};

struct table {
  struct session **buckets;
  unsigned size;
};

static struct session **find(struct table *table, unsigned user) {
  struct session **link = &table->buckets[user * 2654435761u % table->size];
  while (*link && (*link)->user != user) link = &(*link)->next;
  return link;
}

static long close_session(struct session **link) {
  struct session *session = *link;
  long pages = 0;
  for (struct visit *visit = session->visits, *next; visit; visit = next) {
    pages += visit->page;
    next = visit->next;
    free(visit);
  }
  *link = session->next;
  free(session);
  return pages;
}

int main(void) {
  struct table table = {calloc(1 << 14, sizeof *table.buckets), 1 << 14};
  long pages = 0;
  for (int time = 0; time < 6000000; time++) {
    unsigned user = next_random() % 50000;
    struct session **link = find(&table, user);
    if (!*link) {
      *link = malloc(sizeof **link);
      **link = (struct session){.user = user};
    }
    struct visit *visit = malloc(sizeof *visit);
    *visit = (struct visit){(*link)->visits, next_random() % 100, time};
    (*link)->visits = visit;
    if (++(*link)->count == 8) pages += close_session(link);
  }
  for (unsigned i = 0; i < table.size; i++)
    while (table.buckets[i]) pages += close_session(&table.buckets[i]);
  printf("%ld\n", pages);
  free(table.buckets);
}
