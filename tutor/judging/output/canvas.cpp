#include "tutor/judging/output/canvas.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <string_view>

#include "tutor/base/text.hpp"

namespace tutor::drawing {
namespace {

struct FontPage {
  std::string_view letters;
  std::array<std::string_view, letter_height> rows;
};

// clang-format off
constexpr FontPage font[] = {
    {"abcdefghijklm",
     {"      #               #         ##        #       #      #  #      ##         ",
      "      #               #        #          #                 #       #         ",
      " ###  ####   ###   ####  ###  ####   #### ####   ##     ##  #  #    #   ## #  ",
      "    # #   # #     #   # #   #  #    #   # #   #   #      #  # #     #   # # # ",
      " #### #   # #     #   # #####  #    #   # #   #   #      #  ##      #   # # # ",
      "#   # #   # #     #   # #      #    #   # #   #   #      #  # #     #   # # # ",
      " #### ####   ###   ####  ###   #     #### #   #  ###     #  #  #   ###  # # # ",
      "                                        #                #                    ",
      "                                     ###              ###                     "}},
    {"nopqrstuvwxyz",
     {"                                                                              ",
      "                                     #                                        ",
      "####   ###  ####   #### # ##   #### ####  #   # #   # #   # #   # #   # ##### ",
      "#   # #   # #   # #   # ##  # #      #    #   # #   # #   #  # #  #   #    #  ",
      "#   # #   # #   # #   # #      ###   #    #   # #   # # # #   #   #   #   #   ",
      "#   # #   # #   # #   # #         #  #    #   #  # #  # # #  # #  #   #  #    ",
      "#   #  ###  ####   #### #     ####    ###  ####   #    # #  #   #  #### ##### ",
      "            #         #                                               #       ",
      "            #         #                                            ###        "}},
    {"0123456789",
     {" ###    #    ###  ####     #  #####  ###  #####  ###   ###  ",
      "#   #  ##   #   #     #   ##  #     #         # #   # #   # ",
      "#   #   #       #     #  # #  ####  #        #  #   # #   # ",
      "#   #   #      #   ###  #  #      # ####    #    ###   #### ",
      "#   #   #     #       # #####     # #   #   #   #   #     # ",
      "#   #   #    #        #    #  #   # #   #   #   #   #     # ",
      " ###   ###  ##### ####     #   ###   ###    #    ###   ###  "}},
    {"-+.,:()_/'",
     {"                                 #   #              #   #   ",
      "        #                       #     #             #   #   ",
      "        #                 #    #       #           #        ",
      "##### #####                    #       #          #         ",
      "        #                      #       #         #          ",
      "        #                 #     #     #         #           ",
      "              #     #            #   #          #           ",
      "                    #                     #####             ",
      "                   #                                        "}}};
// clang-format on

bool is_inked(char letter, int column, int row) {
  for (const FontPage& page : font) {
    if (const size_t position = page.letters.find(letter); position != std::string_view::npos) {
      return !page.rows[row].empty() && page.rows[row].at(position * letter_width + column) == '#';
    }
  }
  return false;
}

}  // namespace

Canvas::Canvas(int width, int height) : picture_(width, height, 3) {
  fill({0, 0, width, height}, paper);
}

void Canvas::fill(const Box& box, Rgb colour) {
  const int right = std::min(box.x + box.width, picture_.width);
  const int bottom = std::min(box.y + box.height, picture_.height);
  for (int y = std::max(box.y, 0); y < bottom; ++y) {
    for (int x = std::max(box.x, 0); x < right; ++x) {
      std::copy(colour.begin(), colour.end(), &picture_.bytes[3 * (y * picture_.width + x)]);
    }
  }
}

void Canvas::frame(const Box& box, Rgb colour, int thickness) {
  fill({box.x, box.y, box.width, thickness}, colour);
  fill({box.x, box.y + box.height - thickness, box.width, thickness}, colour);
  fill({box.x, box.y, thickness, box.height}, colour);
  fill({box.x + box.width - thickness, box.y, thickness, box.height}, colour);
}

void Canvas::line(Point from, Point to, Rgb colour, int thickness) {
  const int steps = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
  for (int step = 0; step <= steps; ++step) {
    fill({from.x + (to.x - from.x) * step / steps - thickness / 2,
          from.y + (to.y - from.y) * step / steps - thickness / 2, thickness, thickness},
         colour);
  }
}

int Canvas::write(Point top_left, const std::string& text, Rgb colour, int size) {
  for (const unsigned char letter : text) {
    for (int row = 0; row < letter_height; ++row) {
      for (int column = 0; column < letter_width; ++column) {
        if (is_inked(static_cast<char>(std::tolower(letter)), column, row)) {
          fill({top_left.x + column * size, top_left.y + row * size, size, size}, colour);
        }
      }
    }
    top_left.x += letter_width * size;
  }
  return top_left.x;
}

common::Picture stacked(common::Picture upper, const common::Picture& lower) {
  upper.height += lower.height;
  append(upper.bytes, lower.bytes);
  return upper;
}

}  // namespace tutor::drawing
