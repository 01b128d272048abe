#include <stdio.h>
#include <stdlib.h>

struct node {
  struct node *next;
  long value;
};

// Each use is an allocation site of its own.
#define NEW(rest, n) fill((struct node *)malloc(sizeof(struct node)), rest, n)

static struct node *fill(struct node *node, struct node *next, long value) {
  node->next = next;
  node->value = value;
  return node;
}

static long consume(struct node *list) {
  long sum = 0;
  for (struct node *next; list; list = next) {
    sum = sum * 3 % 1000003 + list->value;
    next = list->next;
    free(list);
  }
  return sum;
}
