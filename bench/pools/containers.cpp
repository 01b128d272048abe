// Fills standard containers from one stream of trades, and reports on each, day after day.
#include <cstdio>
#include <forward_list>
#include <list>
#include <map>
#include <unordered_map>

#include "random.h"

static long settle_day(int trades) {
  std::list<int> prices;
  std::forward_list<int> sizes;
  std::map<int, int> volume_at_price;
  std::unordered_map<int, int> position;
  for (int i = 0; i < trades; i++) {
    int price = 1000 + i / 64 + next_random() % 16, size = next_random() % 100;
    prices.push_back(price);
    sizes.push_front(size);
    volume_at_price[price] += size;
    position[i / 4 + next_random() % 64] += size;
  }
  long sum = 0;
  for (int limit = 0; limit < 100; limit += 20) {
    for (int price : prices) sum += price % 100 > limit;
    for (int size : sizes) sum += size > limit;
    for (auto [price, volume] : volume_at_price) sum += volume > price + limit;
    for (auto [account, size] : position) sum += size > limit;
  }
  return sum;
}

int main() {
  long sum = 0;
  for (int day = 0; day < 10; day++) sum += settle_day(300000);
  std::printf("%ld\n", sum);
}
