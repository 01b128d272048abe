// Fields are assigned one by one, and die in the order in which they are declared.
struct Inner { var left: Token; var count: Int; var right: Token? }
struct Outer { var head: Token; var inner: Inner; var label: String }
func fields(_ step: Int) -> Inner {
  var outer = Outer(head: Token(1), inner: Inner(left: Token(2), count: 0, right: Token(3)), label: "a")
  if step > 0 { outer.inner.left = Token(4) }
  let snapshot = outer
  if step > 1 { outer.inner = Inner(left: outer.head, count: 5, right: nil) }
  outer.inner.count = outer.inner.count + step
  if step > 2 { outer = Outer(head: Token(6), inner: snapshot.inner, label: "b") }
  outer.head = Token(7)
  print(outer.label, outer.inner.count, snapshot.head.name)
  return outer.inner
}
for step in 0...3 { show(fields(step).left) }
