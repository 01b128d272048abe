// Lists, trees and a hash table on the heap, with pointers to pointers and callbacks.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node { int key; struct Node *left, *right; } Node;
typedef struct Entry { char *word; long count; struct Entry *next; } Entry;
typedef struct { int *items; size_t length, capacity; } Vector;

static unsigned state = 2463534242u;
static unsigned next_random(void) {
  state ^= state << 13, state ^= state >> 17;
  return state ^= state << 5;
}

static void insert(Node **link, int key) {
  while (*link && (*link)->key != key) link = key < (*link)->key ? &(*link)->left : &(*link)->right;
  if (*link) return;
  *link = calloc(1, sizeof **link);
  (*link)->key = key;
}

static void walk(const Node *node, void (*visit)(void *, int), void *context) {
  for (; node; node = node->right) walk(node->left, visit, context), visit(context, node->key);
}

static int destroy(Node *node) {
  if (!node) return 0;
  int left = destroy(node->left), right = destroy(node->right);
  free(node);
  return 1 + (left > right ? left : right);
}

static void push(void *context, int item) {
  Vector *vector = context;
  if (vector->length == vector->capacity)
    vector->items = realloc(vector->items, (vector->capacity = 2 * vector->capacity + 1) * sizeof(int));
  vector->items[vector->length++] = item;
}

static int by_last_digit(const void *a, const void *b) {
  int x = *(const int *)a, y = *(const int *)b;
  return x % 10 != y % 10 ? x % 10 - y % 10 : x - y;
}

static Entry *find(Entry *buckets[static 7], const char *word) {
  unsigned hash = 0;
  for (const char *c = word; *c; c++) hash = hash * 33 + (unsigned char)*c;
  Entry **head = &buckets[hash % 7];
  for (Entry *entry = *head; entry; entry = entry->next)
    if (!strcmp(entry->word, word)) return entry;
  Entry *entry = malloc(sizeof *entry);
  *entry = (Entry){strdup(word), 0, *head};
  return *head = entry;
}

int main(void) {
  Node *root = NULL;
  for (int i = 0; i < 500; i++) insert(&root, next_random() % 700);
  Vector keys = {0};
  walk(root, push, &keys);
  qsort(keys.items, keys.length, sizeof(int), by_last_digit);
  printf("%zu keys, height %d, middle %d\n", keys.length, destroy(root), keys.items[keys.length / 2]);

  Entry *buckets[7] = {0};
  for (size_t i = 0; i < keys.length; i++) {
    char word[16];
    snprintf(word, sizeof word, "w%x", keys.items[i] % 23);
    find(buckets, word)->count += keys.items[i];
  }
  for (int i = 0; i < 7; i++)
    for (Entry *entry = buckets[i], *next; entry; entry = next) {
      printf("%s=%ld\n", entry->word, entry->count);
      next = entry->next;
      free(entry->word), free(entry);
    }
  free(keys.items);
}
