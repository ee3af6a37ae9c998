#include "common/io/table.hpp"
#include "tests/common/support.hpp"

namespace {

common::Array read_typed(const std::string& text) {
  return common::read_array(save("a.csv", text));
}

using TextArray = InScratchFolder;

TEST_F(TextArray, TakesOneTableInEveryUsualForm) {
  for (const char* text : {
           "1.5,-2\n30,4\n",
           "  1.5   -2\n\t30 4",
           "1.5\t-2\t\n30\t4\t\n",
           "1.5\t-2\n30  4\n",
           "1.5, -2,\n30,\t4,\n",
           "1.5;-2\n30;4",
           "1,5;-2\n30;4,0",
           "1,5\t-2\n30\t4",
           "\"1,5\",\"-2\"\n\"30\", \"4\" ",
           "\ufeff1.5,-2\r\n\r\n,\r\n30,4\r\n",
           "# one, two; \"three\n1.5 -2  # 5, 6\n  #7 8\n30 4",
           "Results; first, second\n\nx1 x2\n1.5 -2\n30 4",
           "sep=;\n\"Width;\nin mm\";Col 2\n1,5;-2\n30;4",
           ",,\n,a,b\n,1.5,-2\n,30,4",
           "+15e-1\u00a0\u22122.\n3E+1 .4e1",
       }) {
    common::Array array;
    EXPECT_EQ(failure_of([&] { array = read_typed(text); }), "(no failure)") << text;
    EXPECT_TRUE(same(array, array_of({2, 2}, {1.5f, -2, 30, 4}))) << text;
  }
}

TEST_F(TextArray, AColumnHasOneDimensionAndARowTwo) {
  EXPECT_TRUE(same(read_typed("value\n1\n2\n"), array_of({2}, {1, 2})));
  EXPECT_TRUE(same(read_typed("Title\n\"\"\nvalue\n1\n2\n"), array_of({2}, {1, 2})));
  EXPECT_TRUE(same(read_typed("1,2"), array_of({1, 2}, {1, 2})));
  EXPECT_TRUE(same(read_typed("NaN\n-Infinity\n1e-60"), array_of({3}, {NAN, -INFINITY, 0})));
}

TEST_F(TextArray, TakesThreeDecimalsWhereTheyCannotBeThousands) {
  for (const char* text : {"1,250;2\n3;4", "1.250,2\n3,4", "1.250 2\n3 4", "1,250\t2,0\n3\t4",
                           "1.250\t2\n3.000\t4", "1.250;2.0\n3;4"}) {
    EXPECT_TRUE(same(read_typed(text), array_of({2, 2}, {1.25f, 2, 3, 4}))) << text;
  }
}

TEST_F(TextArray, RefusesWhatIsRaggedOrBrokenWithItsLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "a.csv: the file is empty"},
      {"a,b\n# 1,2", "holds no numbers"},
      {"# note\n1,2\n\n3", "a.csv: line 4: this row has 1 value, but line 2 has 2 values"},
      {"1,,3", "line 1: cell 2 is empty"},
      {"value\n1\n\"\"\n3", "line 3: cell 1 is empty"},
      {"1\t2\n\t4", "line 2: cell 1 is empty"},
      {",0,1\n4,5,6", "line 2: this row starts with a value"},
      {"1,2\ntotal,3", "line 2: \"total\" is not a number"},
      {"1,2\n\"3,4\n", "line 2: a quote is opened and never closed"},
      {"\"1\"2,3", "line 1: a cell goes on after its closing quote"},
      {"0x10", "is not a number"},
      {"1e39", "too large for float32"},
      {"1 2\n3 1.#INF", "line 2: \"1.#INF\" is not a number"},
      {"1\n\x1b[2J", "\"?[2J\" is not a number"}};
  for (const auto& test : cases) {
    EXPECT_FAILS(read_typed(test.first), test.second);
  }
}

TEST_F(TextArray, RefusesWhatHasTwoReadings) {
  const std::pair<const char*, const char*> cases[] = {
      {"1\t2\n1,234\t4", "line 2: the comma in \"1,234\" could mark decimals or thousands"},
      {"\"1,234\",2", "decimals or thousands"},
      {"1.000\t2\n3\t4", "line 1: the point in \"1.000\""},
      {"950;2\n1.234;4", "line 2: the point in \"1.234\""},
      {"1,5;2\n1.234;4", "line 2: \"1.234\" has a different decimal mark"},
      {"1,2;\n3,4;\n", "line 1: the comma could mark decimals or part two values"},
      {"1,5 2,5", "Use one kind of separator"},
      {"1 000\t2 000", "one number or several"},
      {"1,5\n2,05", "line 2: \"2,05\" could be one number or two"}};
  for (const auto& test : cases) {
    EXPECT_FAILS(read_typed(test.first), test.second);
  }
}

TEST_F(TextArray, NeverTakesABadFirstRowForAHeadingOrAComment) {
  for (const char* row : {"$1,$2", "€1,€2", "5%,6%", "1O,2O", "NA,NA", "1 2", "#N/A,2", "#DIV/0!,2",
                          "#WERT!,2", "\uff11,\uff12"}) {
    EXPECT_FAILS(read_typed(row + std::string("\n3,4\n5,6")), "line 1: ") << row;
  }
}

TEST_F(TextArray, CommasUnderOneHeadingMayMarkDecimals) {
  EXPECT_FAILS(read_typed("value\n1,5\n2,25\n"), "line 2: \"1,5\" stands under one heading");
  for (const char* text : {"\"x\"\r\n-1,5\r\n2,25\r\n", "Results, May\nmean time\n3\n2,25\n4",
                           "x\n1,5E-03\n2,5", "x\n1.234,5\n2,5", "x\n1,234.5\n2,500.25"}) {
    EXPECT_FAILS(read_typed(text), "could be one number or several") << text;
  }
  for (const char* text : {"1,5\n2,25", "x,y\n1,5\n2,25", "Title,\n1,5\n2,25", "# Title\n1,5\n2,25",
                           "Title\n\n1, 5\n2, 25"}) {
    EXPECT_TRUE(same(read_typed(text), array_of({2, 2}, {1, 5, 2, 25}))) << text;
  }
}

TEST_F(TextArray, LeavesOutTheRowLabelsOfPandasAndR) {
  for (const char* text : {
           ",a,b\n0,1.5,-2\n1,30,4\n",
           ",a,b\n-,-,-\n0,1.5,-2\n1,30,4\n",
           ",0,1\n0,1.5,-2\n1,30,4\n",
           "\ta\tb\n7\t1.5\t-2\n3\t30\t4\n",
           ",a,b\nAda,1.5,-2\nAlan Turing,30,4\n",
           ",a,b\n2024-01-01,1.5,-2\n2024-01-02,30,4\n",
           "Title\n,,a,b\n,20240101,1.5,-2\n,20240103,30,4\n",
           "\"\",\"V1\",\"V2\"\n\"1\",1.5,-2\n\"2\",30,4\n",
           "\"\";\"a\";\"b\"\n\"1\";1,5;-2\n\"2\";30;4\n",
           "\"a\" \"b\"\n\"1\" 1.5 -2\n\"2\" 30 4\n",
           "\"a\",\"b\"\n\"Mazda RX4\",1.5,-2\n\"Fiat 128\",30,4\n",
           "a\tb\n\nx\t1.5\t-2\ny\t30\t4\n",
       }) {
    common::Array array;
    EXPECT_EQ(failure_of([&] { array = read_typed(text); }), "(no failure)") << text;
    EXPECT_TRUE(same(array, array_of({2, 2}, {1.5f, -2, 30, 4}))) << text;
  }
  for (const char* text : {",0\n0,5\n1,6\n", "\"x\"\n\"1\" 5\n\"2\" 6\n"}) {
    EXPECT_TRUE(same(read_typed(text), array_of({2}, {5, 6}))) << text;
  }
}

TEST_F(TextArray, NeverTakesValuesForRowLabels) {
  for (const char* text :
       {"Title\n1.5 -2\n30 4", "\"A, B\"\n\"1,5\",-2\n\"30\",4", "\tx\ty\n1.5\t-2\n30\t4"}) {
    EXPECT_TRUE(same(read_typed(text), array_of({2, 2}, {1.5f, -2, 30, 4}))) << text;
  }
  const std::pair<const char*, const char*> cases[] = {
      {"a b\n1 1.5 -2\n2 30 4", "line 1: there is one heading fewer than there are columns"},
      {",y\n0.5,1\n1.5,2", "line 1: column 1 has no heading"},
      {",,y\n0,0,1\n0,1,2", "line 1: column 1 has no heading"},
      {",a,b\n0,,2\n1,,4", "line 2: cell 2 is empty"},
      {",a\n0,1\n1,", "line 3: cell 2 is empty"},
      {"Prices\n$1 2\n$3 4", "line 2: \"$1\" is not a number"}};
  for (const auto& test : cases) {
    EXPECT_FAILS(read_typed(test.first), test.second);
  }
}

TEST_F(TextArray, RefusesAWholeNumberThatAFloatWouldChange) {
  EXPECT_FAILS(read_typed("20240102\n20240101\n20240103"),
               "line 2: \"20240101\" would become 20240100");
  for (const char* text : {"16777217", "-16777217", "\"+016777217\"", "100000000000000000000"}) {
    EXPECT_FAILS(read_typed(text), "would become") << text;
  }
  EXPECT_TRUE(same(read_typed("-20240102\n000000000\n18446744073709551616\n20240101.0\n1e20"),
                   array_of({5}, {-20240102.0f, 0, 0x1p64f, 20240100.0f, 1e20f})));
}

TEST_F(TextArray, LargeFloatsThatWeWriteAreReadBack) {
  std::vector<float> values = {20240102.0f, 1e20f};
  for (float value = 1e6f; values.size() < 2000; value *= -1.01f) {
    values.push_back(value);
  }
  const common::Array array = array_of({values.size()}, values);
  common::write_array("a.csv", array);
  EXPECT_TRUE(same(common::read_array("a.csv"), array));
}

// Each row as "LINE:cell|cell|".
std::string rows_of(const std::string& text) {
  std::string rows;
  for (const common::TableRow& row : common::read_table(save("a.csv", text))) {
    rows += std::to_string(row.line) + ":";
    for (const std::string& cell : row.cells) {
      rows += cell + "|";
    }
  }
  return rows;
}

using Table = InScratchFolder;

TEST_F(Table, FindsTheDelimiter) {
  EXPECT_EQ(rows_of("name;id\nDoe, Jo;7"), "1:name|id|2:Doe, Jo|7|");
  EXPECT_EQ(rows_of("name\tid\nDoe, Jo\t7"), "1:name|id|2:Doe, Jo|7|");
  EXPECT_EQ(rows_of("\"a;b\",c\n\"d;e\",f"), "1:a;b|c|2:d;e|f|");
  EXPECT_EQ(rows_of("Class; spring\na,b\nc,d"), "1:Class; spring|2:a|b|3:c|d|");
  EXPECT_EQ(rows_of("sep=|\na|b,c"), "2:a|b,c|");
  EXPECT_EQ(rows_of("Jo Doe\n"), "1:Jo Doe|");
}

TEST_F(Table, UnquotesCellsAndCountsLines) {
  EXPECT_EQ(rows_of("\"a \"\"b\"\"\",\"c\nd\"\n\n# note\n 5\" disk ,,room #2,,"),
            "1:a \"b\"|c\nd|5:5\" disk||room #2|");
  EXPECT_EQ(rows_of(""), "");
}

}  // namespace
