// This firmware reads the pins of the board for Ovid's Game. docs/tables.md has the wiring.

#include "boards/grid/firmware/matrix.hpp"
#include "boards/ovid/logic.hpp"

namespace ttt {
namespace firmware {
namespace {

constexpr Matrix kHoles(kA0, 2, 6);

boards::core::Ovid ovid;

void tick() {
  ovid.tick(kHoles.read());
  kHoles.select(ovid.row());
}

}  // namespace
}  // namespace firmware
}  // namespace ttt

int main() {
  ttt::firmware::kHoles.set_up();
  ttt::firmware::serve(ttt::firmware::ovid, ttt::firmware::tick);
}
