// Copies of a buffer are neither added nor lost where a write could tell.
func uniqueness(_ share: Bool) {
  var token = Token(1)
  var other: Token? = nil
  if share { other = token }
  print(isKnownUniquelyReferenced(&token))
  other = nil
  print(isKnownUniquelyReferenced(&token), other == nil)
  var items = [Token(2)]
  var before = items
  if !share { before = [] }
  items[0] = Token(3)
  print(before.count, items[0].name)
}
uniqueness(true)
uniqueness(false)
