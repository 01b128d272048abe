// A tuple is initialized an element at a time, in any order, and left early.
func tuples(_ code: Int) throws -> (Token, Int) {
  var all: (first: Token, rest: (Int, Token), empty: ())
  all.rest.1 = Token(1)
  try check(code)
  all.first = Token(2)
  all.rest.0 = code
  all.empty = ()
  if code > 0 { all.rest = (7, all.first) }
  let copy = all
  all.first = Token(3)
  return (copy.rest.1, all.rest.0)
}
for code in -1...1 { show((try? tuples(code))?.0) }
