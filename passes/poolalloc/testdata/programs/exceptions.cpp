// Pools are destroyed on unwinding, and virtual calls and containers use them.
#include <cstdio>
#include <list>
#include <map>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

struct Node {
  Node *next;
  int value;
};

static void check(int n) {
  if (n % 3 == 0) throw n;
  if (n % 5 == 0) throw std::runtime_error("five");
}

// It has no landing pad of its own.
static int bare(int n) {
  Node *node = new Node{nullptr, n}; // pooled
  int value = node->value;
  delete node;
  check(n);
  return value;
}

// Its only handler is for another type.
static int choosy(int n) {
  Node *node = new Node{nullptr, n}; // pooled
  int value = node->value;
  delete node;
  try {
    return bare(value);
  } catch (int) {
    return -1;
  }
}

static void throw_list() { throw new Node{nullptr, 9}; } // plain

struct Shape {
  virtual ~Shape() = default;
  virtual int area() const = 0;
  virtual Shape *copy() const = 0;
};
struct Square : Shape {
  int side = 3;
  int area() const override { return side * side; }
  Shape *copy() const override { return new Square(*this); } // pooled
};
struct Pair : Shape {
  std::unique_ptr<Shape> a, b;
  Pair(Shape *a, Shape *b) : a(a), b(b) {}
  int area() const override { return a->area() + b->area(); }
  Shape *copy() const override { return new Pair(a->copy(), b->copy()); } // pooled
};

static int shapes(int n) {
  std::unique_ptr<Shape> shape(new Square); // pooled
  for (int i = 0; i < 4; i++) shape.reset(new Pair(shape->copy(), shape->copy())); // pooled
  check(n);
  return shape->area();
}

static int containers(int n) {
  std::map<int, std::vector<int>> groups;
  std::list<int> order, other;
  std::unordered_map<int, int> counts;
  for (int i = 0; i < 200; i++) groups[i % 17].push_back(i), order.push_back(i), other.push_front(i), counts[i % 50]++;
  groups.erase(3);
  order.splice(order.begin(), other);
  order.sort();
  std::map<std::string, int> names{{"a name too long to be stored in place", n}};
  check(n);
  return groups.begin()->second.back() + order.back() + counts[7] + names.begin()->second;
}

struct alignas(64) Line {
  Line *next;
};

int main() {
  for (int n = 1; n < 17; n++)
    for (int which = 0; which < 3; which++) try {
        if (which == 0) std::printf("%d\n", choosy(n));
        if (which == 1) std::printf("%d\n", shapes(n));
        if (which == 2) std::printf("%d\n", containers(n));
      } catch (...) {
        std::puts("caught");
      }
  try {
    throw_list();
  } catch (Node *node) {
    std::printf("%d\n", node->value);
    delete node;
  }
  Line *volatile line = new Line; // pooled
  delete line;
  volatile size_t huge = size_t(1) << 62;
  char *volatile bytes = new (std::nothrow) char[huge]; // pooled
  std::printf("%d\n", !bytes);
  delete[] bytes;
}
