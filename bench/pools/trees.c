// Builds, walks and frees binary trees of several depths, while a large one stays alive.
#include <stdio.h>
#include <stdlib.h>

struct tree {
  struct tree *left, *right;
};

static struct tree *build(int depth) {
  struct tree *tree = malloc(sizeof *tree);
  tree->left = depth ? build(depth - 1) : NULL;
  tree->right = depth ? build(depth - 1) : NULL;
  return tree;
}

static long count(const struct tree *tree) { return tree ? 1 + count(tree->left) + count(tree->right) : 0; }

static void free_tree(struct tree *tree) {
  if (!tree) return;
  free_tree(tree->left);
  free_tree(tree->right);
  free(tree);
}

static long count_new_tree(int depth) {
  struct tree *tree = build(depth);
  long nodes = count(tree);
  free_tree(tree);
  return nodes;
}

int main(void) {
  enum { deepest = 18 };
  struct tree *lasting = build(deepest);
  for (int depth = 6; depth <= deepest; depth += 4) {
    long nodes = 0;
    for (int i = 0; i < 8 << (deepest - depth); i++) nodes += count_new_tree(depth);
    printf("depth %d: %ld nodes\n", depth, nodes);
  }
  printf("%ld\n", count(lasting));
  free_tree(lasting);
}
