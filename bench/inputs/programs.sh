# Prints the Swift test programs six times over, each time with other names.
programs=$(cat ../../internal/programs/testdata/swift/*.swift)
names=$(sed -nE 's/^(indirect |final )?(func|struct|enum|class|protocol) ([A-Za-z]+).*/\3/p' <<<"$programs" | paste -sd '|')
for copy in 1 2 3 4 5 6; do
  sed -E "s/\b($names)\b/\1$copy/g" <<<"$programs"
done
