// Makes a graph with adjacency lists, and searches it breadth first with a linked queue.
#include <stdio.h>
#include <stdlib.h>

#include "random.h"

struct edge {
  struct edge *next;
  struct vertex *to;
};

struct vertex {
  struct edge *edges;
  int seen, distance;
};

struct waiting {
  struct waiting *next;
  struct vertex *vertex;
};

static struct waiting *new_waiting(struct vertex *vertex, int search, int distance) {
  struct waiting *waiting = malloc(sizeof *waiting);
  *waiting = (struct waiting){NULL, vertex};
  vertex->seen = search;
  vertex->distance = distance;
  return waiting;
}

static long sum_distances(struct vertex *start, int search) {
  long sum = 0;
  struct waiting *first = new_waiting(start, search, 0), *last = first;
  while (first) {
    struct vertex *vertex = first->vertex;
    sum += vertex->distance;
    for (struct edge *edge = vertex->edges; edge; edge = edge->next)
      if (edge->to->seen != search) last = last->next = new_waiting(edge->to, search, vertex->distance + 1);
    struct waiting *next = first->next;
    free(first);
    first = next;
  }
  return sum;
}

int main(void) {
  enum { size = 200000 };
  struct vertex **vertices = malloc(size * sizeof *vertices);
  for (int i = 0; i < size; i++) vertices[i] = calloc(1, sizeof **vertices);
  for (int i = 0; i < size; i++)
    for (int degree = 0; degree < 4; degree++) {
      struct edge *edge = malloc(sizeof *edge);
      *edge = (struct edge){vertices[i]->edges, vertices[(i + size - 500 + next_random() % 1000) % size]};
      vertices[i]->edges = edge;
    }
  long sum = 0;
  for (int search = 1; search <= 40; search++) sum += sum_distances(vertices[next_random() % size], search);
  printf("%ld\n", sum);
  for (int i = 0; i < size; i++) {
    for (struct edge *edge = vertices[i]->edges, *next; edge; edge = next) {
      next = edge->next;
      free(edge);
    }
    free(vertices[i]);
  }
  free(vertices);
}
