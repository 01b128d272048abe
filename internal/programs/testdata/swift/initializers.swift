// Initializers build self in a slot, and must undo half of it when they fail.
struct Built {
  var first: Token
  var size = 2
  let second: Token
  init(_ code: Int) throws {
    first = Token(1)
    try check(code)
    second = Token(2)
    if code > 0 { first = Token(3) }
    try check(1 - code)
  }
  init?(maybe code: Int) {
    guard let built = try? Built(code) else { return nil }
    self = built
    size = code
  }
}
func conditional(_ flag: Bool) {
  var late: Token
  if flag { late = Token(4) }
  late = Token(5)
  show(late)
}
for code in -1...2 { print(Built(maybe: code)?.size ?? -1) }
conditional(true)
conditional(false)
