// Virtual calls, lambdas, small structs, and destructors that run while an exception passes.
#include <cstdio>
#include <memory>
#include <optional>
#include <utility>

struct Trace {
  int &total, step;
  ~Trace() { total = (total * 3 + step) % 10007; }
};

struct DivisionByZero { int dividend; };

struct Expression {
  virtual ~Expression() = default;
  virtual int evaluate(int x, int &trace) const = 0;
};
using Tree = std::unique_ptr<Expression>;

struct Variable : Expression {
  int evaluate(int x, int &) const override { return x; }
};

template <class Operation> struct Binary : Expression {
  Tree left;
  int right;
  Operation operation;
  Binary(Tree left, int right, Operation operation) : left(std::move(left)), right(right), operation(operation) {}
  int evaluate(int x, int &trace) const override {
    Trace guard{trace, right};
    int value = left->evaluate(x, trace);
    guard.step += value;
    return operation(value, right);
  }
};

template <class Operation> Tree combine(Tree left, int right, Operation operation) {
  return Tree(new Binary<Operation>(std::move(left), right, operation));
}

static std::optional<std::pair<int, int>> attempt(const Expression &tree, int x, int &trace) {
  int stage = 1;
  try {
    int first = tree.evaluate(x, trace);
    stage = 2;
    return std::pair{first, tree.evaluate(x + 1, trace)};
  } catch (const DivisionByZero &error) {
    std::printf("stage %d divides %d by zero\n", stage, error.dividend);
  }
  return std::nullopt;
}

int main() {
  int calls = 0, trace = 0;
  Tree tree = combine(Tree(new Variable), 3, [&calls](int a, int b) { return calls++, a - b; });
  tree = combine(std::move(tree), 120, [](int a, int b) { return a ? b / a : throw DivisionByZero{b}; });
  for (int x : {0, 1, 2, 3, 4, 9})
    if (auto result = attempt(*tree, x, trace)) std::printf("%d: %d %d\n", x, result->first, result->second);
  std::printf("%d calls, trace %d\n", calls, trace);
}
