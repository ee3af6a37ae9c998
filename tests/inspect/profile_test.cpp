// What `profile` says of a whole program, and the advice that it gives.
#include "tests/inspect/support.hpp"

namespace {

class Profile : public Inspect {
 protected:
  json report(const std::string& arguments) {
    last = shell("\"$0\" profile --json " + arguments);
    return json::parse(last.out);
  }

  // The first launch's, each as "cause line".
  Lines advice(const std::string& arguments) {
    Lines all;
    launch = report(arguments).at("launches").at(0);
    for (const json& one : launch["advice"]) {
      all.push_back(tutor::cat(one["cause"].get<std::string>(), " ", one["line"].get<int>()));
    }
    return all;
  }

  json launch;
};

TEST_F(Profile, LeadsWithTheKernelsAndNamesARoundTrip) {
  const json all = report("host.c -- round_trips");
  EXPECT_EQ(all["kernels"][0]["launches"], 4);
  EXPECT_EQ(all["transfers"][0]["uploads"], 4);
  EXPECT_EQ(all["transfers"][0]["bytes_downloaded"], 3 * 4096);
  EXPECT_EQ(all["transfers"][0]["round_trips"], 2);  // The host changes the data once.
  const std::string text = shell("\"$0\" profile --out page.html host.c -- round_trips").out;
  EXPECT_LT(text.find("share of the work"), text.find("each takes"));
  EXPECT_TRUE(contains(text, "8 global load sectors, 8 global store sectors"));
  for (const std::string& view : {text, contents("page.html")}) {
    EXPECT_TRUE(
        contains(view, "in (" + at("host.c", "buffer = clCreateBuffer") + ") gets data back"));
  }
}

TEST_F(Profile, KernelsAreRankedByTheirWorkAndLaterLaunchesSeeTrueData) {
  const json all = report("main.c -DBLOCKING=1 -DRELEASED=2 -- kernels.cl 1024 own_index scatter");
  EXPECT_EQ(all["kernels"][0]["kernel"], "scatter");
  EXPECT_GT(all["kernels"][0]["share"], 0.5);
  EXPECT_EQ(all["launches"][0]["sampled"], true);
  EXPECT_EQ(all["launches"][1]["global_store_sectors"], 1024 * 1024 / 8);
}

TEST_F(Profile, GroupsThatWaitForEachOtherRunInOrder) {
  const auto chain = [](const std::string& groups) {
    return launching(
        "const int tile = get_group_id(0);\n"
        "int sum = 0;\n"
        "while (tile > 0 && sum == 0) sum = atomic_or(&out[tile - 1], 0);\n"
        "atomic_xchg(&out[tile], sum + 1);",
        groups + " 1");
  };
  launch = report(chain("64")).at("launches").at(0);
  EXPECT_EQ(launch["cut_short"], false);
  EXPECT_EQ(launch["global_atomic_requests"], 63 + 64);
  EXPECT_EQ(findings(chain("64")), Lines());

  // A launch that is too long to run whole still has its last group checked.
  const Lines found =
      findings(launching("const int i = get_global_id(0);\n"
                         "if (in[i + 1] > *(volatile global int*)in) out[i] = 1;",
                         "4194304 64"));
  EXPECT_TRUE(std::any_of(found.begin(), found.end(), [](const std::string& finding) {
    return tutor::starts_with(finding, "out_of_bounds");
  }));
}

TEST_F(Profile, EveryLaunchHasAnEntryAlsoBeyondTheLimit) {
  const json all = report(launching("out[get_global_id(0)] = 1;", "64 64 130"));
  ASSERT_EQ(all["launches"].size(), 130U);
  EXPECT_EQ(all["launches"][129]["global_store_sectors"], 8);
  EXPECT_EQ(all["launches"][129]["work_items_simulated"], 0);
  EXPECT_TRUE(contains(all["notes"][0], "30 of 130 launches"));
}

TEST_F(Profile, IncrementsOfOneLocalWordAreCheapAndOfOneBankCostly) {
  const auto counting = [](const std::string& word) {
    return launching("local int table[1024];\nfor (int i = 0; i < 16; ++i)\n  atomic_inc(&table[" +
                     word + "]);");
  };
  EXPECT_EQ(advice(counting("get_local_id(0) / 32")), Lines());
  EXPECT_EQ(advice(counting("get_local_id(0) % 32 * 32")), Lines{"bank_conflict 4"});
}

TEST_F(Profile, SlowFunctionsCountForMoreAndNoTileIsAdvisedBesideThem) {
  const auto summing = [](const std::string& term) {
    return launching(
        "float sum = 0;\nfor (int j = 0; j < 64; ++j) {\n"
        "  const float r = in[j] + get_global_id(0);\n  sum += " +
            term + ";\n}\nout[get_global_id(0)] = sum;",
        "1024 128");
  };
  EXPECT_EQ(advice(summing("1 / pow(r, 1.5f)")), Lines{"slow_functions 5"});
  const int slow = launch["operations"];
  advice(summing("native_rsqrt(r)"));
  EXPECT_GT(slow, 5 * launch["operations"].get<int>());
}

TEST_F(Profile, APrivateArrayInMemoryIsNamed) {
  EXPECT_EQ(
      advice(launching("int bins[1024];\n"
                       "for (int k = 0; k < 1024; ++k) bins[k] = k;\n"
                       "for (int j = 0; j < 64; ++j) ++bins[in[j + get_global_id(0)] & 1023];\n"
                       "out[get_global_id(0)] = bins[5];"))
          .at(0),
      "private_array 4");
}

TEST_F(Profile, AdviceFitsTheKernel) {
  advice(launching("for (int j = 0; j < 600; ++j) out[get_global_id(0) * 64 + j % 64] += j;",
                   "32 32"));
  EXPECT_TRUE(contains(last.out, "Only 1 warp does all"));
  EXPECT_TRUE(contains(last.out, "is 256 bytes: let neighbouring work-items"));
  const auto transposing = [](int row, int side) {
    return launching(tutor::cat(
        "local volatile int tile[32][", row, "];\n", "const int x = get_local_id(0) % ", side,
        ", y = get_local_id(0) / ", side, ";\nfor (int j = 0; j < 16; ++j) tile[x][y] = j;"));
  };
  advice(transposing(32, 32));
  EXPECT_TRUE(contains(last.out, "such as 33."));
  advice(transposing(17, 16));
  EXPECT_TRUE(contains(last.out, "make the group 32 wide"));
}

}  // namespace
