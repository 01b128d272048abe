// For a 32-bit target with no C library: exits with a checksum of pooled structures.
typedef __SIZE_TYPE__ size_t;
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *);

struct node {
  struct node *next;
  char *bytes;
  int size;
};

int main(int argc, char **argv) {
  unsigned sum = 0;
  struct node *list = 0;
  for (int i = 1; i < 3000; i++) {
    struct node *node = malloc(sizeof *node);
    *node = (struct node){list, calloc(i % 600 + 1, 1), i % 600 + 1};
    node->bytes[node->size - 1] += i;
    node->bytes = realloc(node->bytes, node->size + i % 40);
    list = node;
    if (i % 3 == 0) list = node->next, free(node->bytes), free(node);
  }
  for (; list; list = list->next) sum = sum * 31 + list->bytes[0] + list->bytes[list->size - 1];
  return sum >> 1;
}
