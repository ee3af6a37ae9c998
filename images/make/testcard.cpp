// Draws testcard.png, on which a flip, a shift, a transposition or swapped channels are obvious.
#include <array>
#include <cmath>
#include <cstdint>

#include "images/make/paint.hpp"

namespace {

// Primes, so that no work-group size divides them and a missing bounds guard shows.
constexpr int card_width = 241;
constexpr int card_height = 163;

using Colour = std::array<int, 4>;
constexpr Colour black = {0, 0, 0, 255};
constexpr Colour white = {255, 255, 255, 255};
constexpr Colour red = {255, 0, 0, 255};
constexpr Colour green = {0, 255, 0, 255};
constexpr Colour blue = {0, 0, 255, 255};
constexpr Colour orange = {255, 160, 0, 255};
constexpr Colour paper = {36, 44, 64, 255};
constexpr Colour grid = {60, 70, 96, 255};

// Seven rows of five dots, the leftmost dot in the highest bit.
struct Glyph {
  char letter;
  std::array<int, 7> rows;
};
constexpr Glyph font[] = {
    {'A', {0x0e, 0x11, 0x11, 0x1f, 0x11, 0x11, 0x11}},
    {'B', {0x1e, 0x11, 0x11, 0x1e, 0x11, 0x11, 0x1e}},
    {'F', {0x1f, 0x10, 0x10, 0x1e, 0x10, 0x10, 0x10}},
    {'G', {0x0e, 0x11, 0x10, 0x17, 0x11, 0x11, 0x0e}},
    {'R', {0x1e, 0x11, 0x11, 0x1e, 0x14, 0x12, 0x11}},
    {'X', {0x11, 0x11, 0x0a, 0x04, 0x0a, 0x11, 0x11}},
    {'Y', {0x11, 0x11, 0x0a, 0x04, 0x04, 0x04, 0x04}},
    {'>', {0x08, 0x0c, 0x0e, 0x0f, 0x0e, 0x0c, 0x08}},
    {'v', {0x00, 0x00, 0x1f, 0x1f, 0x0e, 0x0e, 0x04}},
};

void fill(common::Picture& card, int left, int top, int width, int height, const Colour& colour) {
  for (int y = top; y < top + height; ++y) {
    for (int x = left; x < left + width; ++x) {
      for (int channel = 0; channel < 4; ++channel) {
        card.bytes.at(4 * (y * card.width + x) + channel) =
            static_cast<std::uint8_t>(colour[channel]);
      }
    }
  }
}

void draw_letter(common::Picture& card, char letter, int left, int top, int dot,
                 const Colour& colour) {
  for (const Glyph& glyph : font) {
    for (int i = 0; i < 7 * 5 && glyph.letter == letter; ++i) {
      if ((glyph.rows[i / 5] & 0x10 >> i % 5) != 0) {
        fill(card, left + i % 5 * dot, top + i / 5 * dot, dot, dot, colour);
      }
    }
  }
}

// A shift breaks the frame, one pixel thick, and a wrong row step slants the grid.
void draw_grid_and_frame(common::Picture& card) {
  fill(card, 0, 0, card_width, card_height, orange);
  fill(card, 1, 1, card_width - 2, card_height - 2, paper);
  for (int x = 16; x < card_width - 1; x += 16) {
    fill(card, x, 1, 1, card_height - 2, grid);
  }
  for (int y = 16; y < card_height - 3; y += 16) {
    fill(card, 1, y, card_width - 2, 1, grid);
  }
}

void draw_axes(common::Picture& card) {
  fill(card, 1, 1, 15, 15, orange);
  fill(card, 16, 8, 40, 2, orange);
  draw_letter(card, '>', 52, 2, 2, orange);
  draw_letter(card, 'X', 66, 3, 2, orange);
  fill(card, 8, 16, 2, 40, orange);
  draw_letter(card, 'v', 4, 50, 2, orange);
  draw_letter(card, 'Y', 4, 68, 2, orange);
}

// Each patch is lit in the one channel that its letter names.
void draw_channels(common::Picture& card) {
  const Colour colours[] = {red, green, blue};
  for (int channel = 0; channel < 3; ++channel) {
    const int left = 96 + 46 * channel;
    fill(card, left, 24, 42, 44, colours[channel]);
    draw_letter(card, "RGB"[channel], left + 11, 32, 4, channel == 1 ? black : white);
    for (int x = 0; x < 42; ++x) {
      Colour shade = black;
      shade[channel] = 255 * x / 41;
      fill(card, left + x, 68, 1, 12, shade);
    }
  }
}

void draw_ramps(common::Picture& card) {
  constexpr int length = 134;
  for (int x = 0; x < length; ++x) {
    const int level = 255 * x / (length - 1);
    fill(card, 96 + x, 88, 1, 24, {level, level, level, 255});
    fill(card, 96 + x, 120, 1, 32, {255, 160, 0, 255 - level});
  }
  draw_letter(card, 'A', 102, 125, 3, black);
}

// A ring shows stretching, and a board of single pixels shows blur.
void draw_fine_detail(common::Picture& card) {
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) {
      fill(card, 56 + x, 120 + y, 1, 1, (x + y) % 2 == 0 ? white : black);
      if (std::abs(std::hypot(x - 15.5, y - 15.5) - 14) < 2) {
        fill(card, 16 + x, 120 + y, 1, 1, white);
      }
    }
  }
}

void write_card(const std::string& folder) {
  common::Picture card(card_width, card_height, 4);
  draw_grid_and_frame(card);
  draw_axes(card);
  draw_letter(card, 'F', 26, 26, 12, white);  // No flip or turn of an F looks like another.
  draw_channels(card);
  draw_ramps(card);
  draw_fine_detail(card);
  common::write_png(folder + "/testcard.png", card);
}

}  // namespace

int main(int argc, char** argv) {
  return paint::into_folder(argc, argv, write_card);
}
