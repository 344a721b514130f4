extern "C" int cells_in_play();

int main() {
  return cells_in_play() == 6 ? 0 : 1;
}
