// Every way out of a scope destroys what is there, after its deferred code.
func errors(_ a: Int, _ b: Int) throws -> Int {
  var first = Token(1)
  defer { print("deferred") }
  do {
    var second = Token(2)
    try check(a)
    second = first
    first = Token(3)
    try check(b)
    show(second)
  } catch let failure as Failure where failure.code == -1 {
    first = Token(4)
  }
  return first.name
}
for (a, b) in [(0, 0), (-1, 0), (0, -1), (-2, 0), (0, -2)] { print((try? errors(a, b)) ?? 0) }
