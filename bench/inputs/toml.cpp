// Parses TOML with toml++, and prints it in three formats.
#include <iostream>
#include <toml++/toml.h>

int main() {
  auto table = toml::parse("name = 'optlet'\n[limits]\nsizes = [1, 2.5]\nsince = 2027-01-01\n");
  std::cout << table << toml::json_formatter{table} << toml::yaml_formatter{table} << '\n';
}
