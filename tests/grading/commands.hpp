// Runs the commands as an instructor types them. Tests in the suite Long take a minute or so each.
#pragma once

#include <unistd.h>

#include <nlohmann/json.hpp>

#include "common/io/table.hpp"
#include "tests/grading/support.hpp"

namespace tutor {

using Words = std::vector<std::string>;

class Commands : public InFolder {
 protected:
  void SetUp() override {
    if (!bubblewrap_starts() || find_oclgrind().empty()) {
      GTEST_SKIP() << "grading needs bubblewrap and Oclgrind";
    }
  }

  // What it printed. It must end with `code`.
  std::string cltutor(Words words, int code = 0, const Words& before = {CLTUTOR}) const {
    words.insert(words.begin(), before.begin(), before.end());
    const ProcessResult result = run(words);
    EXPECT_EQ(result.code, code) << result.out << result.err;
    return result.out + result.err;
  }
  std::string grade(Words more = {}, int code = 0, const Words& before = {CLTUTOR}) const {
    more.insert(more.begin(), {"grade", "class", "--out", "out"});
    return cltutor(more, code, before);
  }

  // The first `columns` cells of each row of grades.csv.
  Words rows(size_t columns, const fs::path& out = "out") const {
    Words lines;
    for (common::TableRow& row : common::read_table(at(out / "grades.csv"))) {
      row.cells.resize(columns);
      lines.push_back(join(row.cells, ","));
    }
    return {lines.begin() + 1, lines.end()};
  }

  // The page's elements once a browser has read it and run whatever scripts it has.
  std::string in_browser(const fs::path& page) const {
    Words words = {"chromium",
                   "--headless",
                   "--disable-gpu",
                   "--disable-quic",
                   "--no-first-run",
                   "--disable-background-networking",
                   "--disable-component-update",
                   "--disable-sync",
                   "--user-data-dir=" + at("browser").string(),
                   "--dump-dom",
                   at(page)};
    if (geteuid() == 0) {
      words.emplace_back("--no-sandbox");
    }
    return run(words).out;
  }

  Words with_only(const Words& programs) const {
    return {"env", "XDG_DATA_HOME=" + at("none").string(),
            "PATH=" + path_with_only(at("path"), programs).string(), CLTUTOR};
  }

  const std::string half_right = replace_all(solution("mirror").kernel.text, "height - 1 - y", "y");
};

class Long : public Commands {
 protected:
  // Installs the tutor in tutor/, so that it and all that it compiles meet recorded_device.cpp.
  // Returns the words that go before it.
  Words with_recorded_timings(const fs::path& course) const {
    copy_of_tutor(at("tutor"), course);
    const fs::path device = at("tutor/lib/cltutor/recorded_device.so");
    fs::copy(RECORDED_DEVICE, device);
    const fs::path toolchain = "tutor/lib/cltutor/toolchain.txt";
    put(toolchain,
        cat("link -Wl,--no-as-needed\nlink ", device.string(), "\n", read_bytes(at(toolchain))));
    return {"env", "LD_PRELOAD=" + device.string(), "CLTUTOR_DEVICE=cpu",
            "XDG_CACHE_HOME=" + at("cache").string()};
  }

  void hand_in_as_fast(const fs::path& folder, const std::string& name) const {
    put(folder / "columnsum_fast.cpp",
        replace_all(solution(name).host.text, "options(\"columnsum\"",
                    "options(\"columnsum_fast\""));
    put(folder / "columnsum_fast.cl", solution(name).kernel.text);
  }
};

}  // namespace tutor
