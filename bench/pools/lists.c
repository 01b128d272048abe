// Sorts a stream of events into four lists, which so grow interleaved, and then reads each many times.
#include <stdio.h>
#include <stdlib.h>

#include "random.h"

struct event {
  struct event *next;
  int time, amount;
};

static struct event *push(struct event *list, int time, int amount) {
  struct event *event = malloc(sizeof *event);
  *event = (struct event){list, time, amount};
  return event;
}

static long total_since(const struct event *list, int time) {
  long total = 0;
  for (; list; list = list->next)
    if (list->time >= time) total += list->amount;
  return total;
}

static void free_list(struct event *list) {
  while (list) {
    struct event *next = list->next;
    free(list);
    list = next;
  }
}

int main(void) {
  struct event *orders = NULL, *payments = NULL, *refunds = NULL, *fees = NULL;
  for (int time = 0; time < 2000000; time++) {
    int amount = next_random() % 1000;
    switch (next_random() % 4) {
      case 0: orders = push(orders, time, amount); break;
      case 1: payments = push(payments, time, amount); break;
      case 2: refunds = push(refunds, time, amount); break;
      default: fees = push(fees, time, amount);
    }
  }
  long balance = 0;
  for (int time = 0; time < 2000000; time += 100000)
    balance += total_since(orders, time) - total_since(payments, time) + total_since(refunds, time) - total_since(fees, time);
  printf("%ld\n", balance);
  free_list(orders);
  free_list(payments);
  free_list(refunds);
  free_list(fees);
}
