// Closures are values too; a captured or inout variable stays in memory.
struct Action { var run: () -> Int; var owner: Token }
func replace(_ token: inout Token) { token = Token(9) }
func closures(_ flag: Bool) {
  let first = Token(1)
  var body: () -> Int = { first.name }
  if flag { body = { [second = Token(2)] in second.name } }
  var action = Action(run: body, owner: Token(3))
  action.owner = Token(4)
  var captured = Token(5)
  [0].forEach { _ in captured = Token(6) }
  var passed = captured
  replace(&passed)
  print(action.run(), passed.name)
}
closures(true)
closures(false)
