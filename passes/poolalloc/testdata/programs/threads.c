// Threads have pools of their own, and share none.
#include <pthread.h>

#include "list.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct node *shared, *mains;
static _Thread_local struct node *own;

static void *work(void *given) {
  long sum = consume(given);
  for (int i = 0; i < 2000; i++) {
    sum += consume(NEW(NULL, i)); // pooled
    own = NEW(own, i); // plain
    struct node *node = NEW(NULL, 0); // plain
    pthread_mutex_lock(&lock);
    node->next = shared;
    shared = node;
    pthread_mutex_unlock(&lock);
  }
  return NEW(NULL, sum + consume(own)); // plain
}

int main(void) {
  pthread_t threads[3];
  for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, work, NEW(NULL, i)); // plain
  for (int i = 0; i < 100; i++) mains = NEW(mains, i); // pooled
  for (int i = 0; i < 3; i++) {
    void *result;
    pthread_join(threads[i], &result);
    printf("%ld\n", consume(result));
  }
  printf("%ld %ld\n", consume(shared), consume(mains));
}
