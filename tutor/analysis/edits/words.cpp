// Edits of one word, number or operator.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "tutor/analysis/edits/editor.hpp"

namespace tutor {
namespace {

using Remedy = Edit::Remedy;

struct Alternative {
  const char* text;
  double cost;
};

std::string fault_of_operator(const Expression& in, const std::string& from,
                              const std::string& to) {
  if (from[0] == to[0] && precedence_of(from) == precedence_of("<") && from.size() != to.size()) {
    return in.role != Expression::Role::loop_condition
               ? "is off by one where the two sides are equal"
           : to.size() == 2 ? "stops one iteration early"
                            : "runs one iteration too many";
  }
  if (from == "=" && to != "==") {
    return "replaces what was there, where it should build on it";
  }
  if (to == "=") {
    return "builds on what was there, where it should replace it";
  }
  return cat("has a wrong ", contains("+-", from) && contains("+-", to) ? "sign" : "operator", ": ",
             as_code(from));
}

void change_operator(Editor& editor, const Expression& expression) {
  static const std::map<std::string, std::vector<Alternative>> alternatives = {
      {"<", {{"<=", 1}, {">", 3}, {">=", 3}, {"!=", 4.5}, {"==", 4.5}}},
      {"<=", {{"<", 1}, {">=", 3}, {">", 3}}},
      {">", {{">=", 1}, {"<", 3}, {"<=", 3}, {"!=", 4}}},
      {">=", {{">", 1}, {"<=", 3}, {"<", 3}}},
      {"==", {{"!=", 2}, {"<", 3.5}, {">=", 3.5}, {"<=", 4}}},
      {"!=", {{"==", 2}, {"<", 3.5}, {">", 4}}},
      {"+", {{"-", 1.5}, {"*", 3.5}}},
      {"-", {{"+", 1.5}}},
      {"*", {{"/", 3}, {"+", 3}}},
      {"/", {{"*", 3}, {"%", 3}}},
      {"%", {{"/", 3}, {"&", 4}}},
      {"&&", {{"||", 1.5}, {"&", 4}}},
      {"||", {{"&&", 1.5}, {"|", 4}}},
      {"<<", {{">>", 3}}},
      {">>", {{"<<", 3}, {"/", 4}}},
      {"&", {{"|", 3}, {"%", 3}, {"^", 3.5}}},
      {"|", {{"&", 3}, {"^", 3}}},
      {"^", {{"|", 3}, {"&", 3}, {"*", 4}}},
      {"=", {{"+=", 1.5}, {"*=", 4}, {"-=", 4.5}}},
      {"+=", {{"=", 1.5}, {"-=", 3}, {"*=", 3}}},
      {"-=", {{"+=", 2}, {"=", 3}, {"/=", 3.5}}},
      {"*=", {{"+=", 3}, {"/=", 3}, {"=", 3.5}}},
      {"/=", {{"*=", 3}, {"-=", 3.5}}},
      {"<<=", {{">>=", 3}}},
      {">>=", {{"<<=", 3}}},
      {"++", {{"--", 4.5}}},
      {"--", {{"++", 4}}}};
  const Code& code = editor.code;
  const std::string& mark = code.at(expression.mark);
  const auto known = alternatives.find(mark);
  const Variable* target = code.variable_at(expression.span.first);
  const bool declares = target != nullptr && target->scope.first == expression.span.first;
  if (known == alternatives.end() || declares ||
      (expression.kind == Expression::Kind::unary && mark.size() == 1)) {
    return;
  }
  std::vector<Alternative> others = known->second;
  if (mark == "=" && expression.role == Expression::Role::condition) {
    others = {{"==", 0.5}};
  }
  if (mark == "/=" && code.sort_of(code.part(expression, 0)) == Sort::integer) {
    const std::string divisor = code.text_of(code.part(expression, 1));
    editor.replace(
        expression, {expression.mark, expression.span.end},
        cat("= (", code.text_of(code.part(expression, 0)), " + ", divisor, " - 1) / ", divisor), 2,
        rounds_down);
  }
  if (mark == "++" && expression.role == Expression::Role::loop_step) {
    editor.replace(expression, expression.span, code.text_of(code.part(expression, 0)) + " *= 2",
                   3.5, "adds, where it should multiply");
  }
  for (const auto& [other, cost] : others) {
    editor.replace(expression, {expression.mark, expression.mark + 1}, other, cost,
                   fault_of_operator(expression, mark, other));
  }
}

void change_number(Editor& editor, const Expression& number) {
  const Code& code = editor.code;
  const std::string& text = code.at(number.span.first);
  const double value = std::strtod(text.c_str(), nullptr);
  const auto offer = [&](const std::string& other, double cost, const std::string& fault = "") {
    editor.replace(number, number.span, other, cost,
                   fault.empty() ? "has a wrong constant: " + as_code(text) : fault);
  };
  const bool is_real = code.sort_of(number) == Sort::real;
  const auto literal = [&](double other) {
    const std::string digits = is_real ? cat(other) : cat(static_cast<long long>(other));
    return !is_real ? digits
                    : digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
  };
  if (value > 1e12 && !is_real) {
    return;
  }
  if (starts_with(text, "0x") && text.find_first_not_of("0123456789abcdefABCDEF", 2) >= 10 &&
      text.size() >= 10) {
    offer(cat("0x", text.substr(8, 2), text.substr(6, 2), text.substr(4, 2), text.substr(2, 2),
              text.substr(10)),
          1.5, "has its bytes in the wrong order: the first in memory is the lowest");
  }
  const bool is_bound = number.role == Expression::Role::loop_condition;
  offer(literal(value + 1), is_real ? 3 : 1.8, is_bound ? off_by_one(code, number, true) : "");
  offer(literal(value - 1), is_real || value == 0 ? 3 : 1.8,
        is_bound ? off_by_one(code, number, false) : "");
  for (const double other :
       {0.0, 1.0, 2 * value, value / 2, is_real ? 0.5 : 4.0, is_real ? 255.0 : 3.0}) {
    offer(literal(other), value > 4 && other < value / 2 ? 5.5 : 3.8);
  }
  if ((value == 0 || (is_real && value >= 1e3)) && !editor.request.is_host &&
      code.at(number.span.first - 1) != "(") {
    offer("-INFINITY", is_real ? 2.5 : 4.5);
    offer("INFINITY", value != 0 ? 1.5 : is_real ? 2.5 : 4.5);
  }
}

struct Family {
  const char* words;
  double cost;
  const char* noun;
};

// Any word of a family may have been meant for any other.
const std::vector<Family> families = {
    {"get_global_id get_local_id get_group_id", 2, "function"},
    {"get_global_size get_local_size get_num_groups", 2, "function"},
    {"get_global_id get_global_size", 4, "function"},
    {"get_image_width get_image_height", 1.5, "function"},
    {"min max", 2, "function"},
    {"fmin fmax", 2, "function"},
    {"floor ceil round trunc", 2, "function"},
    {"sin cos", 2, "function"},
    {"exp exp2 log", 2, "function"},
    {"sqrt rsqrt", 2, "function"},
    {"abs fabs", 2, "function"},
    {"any all", 2, "function"},
    {"barrier mem_fence", 1, "function"},
    {"barrier write_mem_fence read_mem_fence", 1, "function"},
    {"divide_up round_up", 1.5, "function"},
    {"read_imagef read_imageui read_imagei", 2, "function"},
    {"write_imagef write_imageui write_imagei", 2, "function"},
    {"atomic_inc atomic_dec", 4, "function"},
    {"atomic_add atomic_xchg atomic_max", 3, "function"},
    {"INFINITY -INFINITY FLT_MIN FLT_MAX 0.0f", 1.5, "constant"},
    {"auto auto&", 3, "type"},
    {"true false", 1.5, "constant"},
    {"CL_TRUE CL_FALSE", 2, "constant"},
    {"CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE", 1.5, "fence"},
    {"CLK_FILTER_NEAREST CLK_FILTER_LINEAR", 1.5, "filter"},
    {"CL_FILTER_NEAREST CL_FILTER_LINEAR", 1.5, "filter"},
    {"CLK_NORMALIZED_COORDS_TRUE CLK_NORMALIZED_COORDS_FALSE", 1.5, "kind of coordinates"},
    {"CLK_ADDRESS_CLAMP_TO_EDGE CLK_ADDRESS_CLAMP CLK_ADDRESS_NONE CLK_ADDRESS_REPEAT "
     "CLK_ADDRESS_MIRRORED_REPEAT",
     1.5, "addressing mode"},
    {"CL_ADDRESS_CLAMP_TO_EDGE CL_ADDRESS_CLAMP CL_ADDRESS_NONE CL_ADDRESS_REPEAT "
     "CL_ADDRESS_MIRRORED_REPEAT",
     1.5, "addressing mode"},
    {"CL_MEM_READ_ONLY CL_MEM_WRITE_ONLY CL_MEM_READ_WRITE", 2, "flag"},
    {"CL_MEM_COPY_HOST_PTR CL_MEM_ALLOC_HOST_PTR CL_MEM_USE_HOST_PTR", 2, "flag"},
    {"CL_UNORM_INT8 CL_UNSIGNED_INT8 CL_FLOAT CL_SNORM_INT8 CL_SIGNED_INT8 CL_UNORM_INT16", 2,
     "data type"},
    {"CL_RGBA CL_BGRA CL_ARGB CL_RGB CL_R", 2, "channel order"},
    {"return continue break", 3, "keyword"},
    {"if while", 4.5, "keyword"}};

// "convert_uchar4" is "convert_uchar4_sat" and so on.
std::vector<std::string> other_conversions(const std::string& word) {
  const size_t start = word.find('_') + 1;
  const std::string type = word.substr(start, word.find('_', start) - start);
  if ((!starts_with(word, "convert_") && !starts_with(word, "as_")) ||
      sort_of_type(type) == Sort::other) {
    return {};
  }
  std::vector<std::string> others = {"as_" + type, "convert_" + type};
  for (const char* ending : {"_sat_rte", "_sat", "_rte", "_rtn"}) {
    others.push_back(starts_with(type, "float") ? word : cat("convert_", type, ending));
  }
  return others;
}

// An integer that is given a real number, other than through a cast.
bool loses_fractions(const Code& code, const Variable& variable) {
  return variable.sort == Sort::integer &&
         std::any_of(code.expressions.begin(), code.expressions.end(), [&](const Expression& any) {
           return any.kind == Expression::Kind::assignment && any.parts.size() == 2 &&
                  code.variable_at(any.span.first) == &variable &&
                  code.sort_of(code.part(any, 1)) == Sort::real;
         });
}

void change_type(Editor& editor, size_t statement, size_t token) {
  static const std::map<std::string, std::vector<const char*>> others = {
      {"char", {"uchar", "int"}},  {"uchar", {"int", "float", "uint"}},
      {"short", {"int", "float"}}, {"ushort", {"uint", "float"}},
      {"uint", {"int", "float"}},  {"unsigned", {"int"}},
      {"size_t", {"int"}},         {"long", {"int"}},
      {"ulong", {"int"}},          {"int", {"float", "uint", "size_t"}},
      {"float", {"int", "uint"}},  {"double", {"float"}}};
  const Code& code = editor.code;
  const std::string& type = code.at(token);
  const std::string prefix = starts_with(type, "cl_") ? "cl_" : "";
  const size_t digits = std::min(type.find_first_of("12348"), type.size());
  const auto known = others.find(type.substr(prefix.size(), digits - prefix.size()));
  if (known == others.end()) {
    return;
  }
  const Variable* variable = code.variable_at(token + (code.at(token + 1) == "*" ? 2 : 1));
  const std::string mistake =
      variable != nullptr ? cat(as_code(variable->name),
                                " has a type that does not suit its values: ", as_code(type), ".")
                          : cat("The type ", as_code(type), " does not suit the value here.");
  const bool is_narrow = contains(type, "char") || contains(type, "short");
  double cost = variable != nullptr && loses_fractions(code, *variable) ? 1.2
                : known->first == "int" || known->first == "float"      ? 3.2
                                                                        : 1.8;
  for (const std::string other : known->second) {
    const std::string name = other == "size_t"        ? other
                             : editor.request.is_host ? "cl_" + other
                                                      : other;
    const size_t words = type == "unsigned" && code.at(token + 1) == "int" ? 2 : 1;
    editor.add(statement, {editor.instead_of({token, token + words}, name + type.substr(digits))},
               cost++, mistake, is_narrow ? Remedy::overflow : Remedy::any);
  }
}

void change_word(Editor& editor, size_t statement, size_t token) {
  const std::string& word = editor.code.at(token);
  const auto offer = [&](const std::string& other, double cost, const std::string& noun) {
    editor.add(statement, {editor.instead_of({token, token + 1}, other)}, cost,
               cat(as_code(word), " is the wrong ", noun, " here."),
               other == "barrier" || noun == "fence" ? Remedy::barrier : Remedy::any);
  };
  for (const Family& family : families) {
    if (contains(cat(" ", family.words, " "), cat(" ", word, " "))) {
      for (const std::string& other : split(family.words, ' ')) {
        offer(other, family.cost, family.noun);
      }
    }
  }
  for (const std::string& other : other_conversions(word)) {
    offer(other, 1.8, "conversion");
  }
  change_type(editor, statement, token);
}

// The components of a vector, or the members of a structure.
void change_member(Editor& editor, const Expression& member) {
  const size_t token = member.mark + 1;
  std::string name = editor.code.at(token);
  const std::string fault = cat("takes the wrong part: ", as_code(editor.code.text_of(member)));
  const auto offer = [&](const std::string& other, double cost) {
    editor.replace(member, {token, token + 1}, other, cost, fault);
  };
  static const std::map<std::string, std::string> halves = {
      {"lo", "hi"}, {"hi", "lo"}, {"even", "odd"}, {"odd", "even"}};
  if (halves.count(name) > 0) {
    offer(halves.at(name), 2);
  }
  const bool is_numbered = name.size() > 1 &&
                           name.find_first_not_of("0123456789abcdef", 1) == std::string::npos &&
                           name[0] == 's';
  if (editor.request.is_host ||
      (!is_numbered && name.find_first_not_of("xyzw") != std::string::npos)) {
    offer(twin_of(name), 1.5);
    return;
  }
  const auto start = name.begin() + (is_numbered ? 1 : 0);
  for (auto place = start; place != name.end() && name.end() - start <= 4; ++place) {
    const char own = *place;
    for (const char other : std::string(is_numbered ? "0123" : "xyzw")) {
      *place = other;
      offer(name, name.size() > 2 ? 3.5 : contains("xy", {&other, 1}) ? 2 : 2.8);
    }
    *place = own;
  }
  std::reverse(start, name.end());
  offer(name, 2.5);
  std::sort(start, name.end(),
            [](char a, char b) { return (a == 'w' ? '{' : a) < (b == 'w' ? '{' : b); });
  offer(name, 2.5);
  std::reverse(start, name.end());
  offer(name, 2.5);
}

void change_name(Editor& editor, const Expression& operand) {
  const Code& code = editor.code;
  const Variable* own =
      operand.kind == Expression::Kind::name ? code.variable_at(operand.span.first) : nullptr;
  const Sort sort = code.sort_of(operand);
  const std::string text = code.text_of(operand);
  const bool is_number = operand.kind == Expression::Kind::number;
  if (own != nullptr ? own->scope.first == operand.span.first : sort > Sort::real) {
    return;
  }
  const std::vector<Term>& terms = editor.terms_at(operand.span.first);
  const auto alike = std::count_if(terms.begin(), terms.end(), [&](const Term& term) {
    return own != nullptr && term.type == own->type && term.text != text;
  });
  for (const Term& term : terms) {
    const bool is_alike = sort == term.sort && (sort <= Sort::real || term.type == own->type);
    if (!is_alike && (sort != Sort::real || term.sort != Sort::integer) &&
        (sort > Sort::real || term.cost >= 0 || term.sort > Sort::real)) {
      continue;
    }
    // Such as m and n, which are easily taken for each other.
    const bool is_sibling =
        own != nullptr &&
        std::any_of(code.variables.begin(), code.variables.end(), [&](const Variable& other) {
          return other.name == term.text && other.statement == own->statement;
        });
    const double base = is_number           ? 4.8
                        : sort > Sort::real ? 0.2 + 1.2 * std::log2(1.0 + alike)
                        : is_sibling        ? 2.2
                                            : 3.3;
    const double cost = term.text == twin_of(text)
                            ? 1.5
                            : base + (sort > Sort::real ? std::min(term.cost, 0.0) : term.cost) +
                                  (is_alike ? 0 : 1.5);
    editor.replace(operand, operand.span, term.text, cost,
                   cat("uses ", as_code(text), " where it needs ",
                       is_number ? "a variable" : "something else"));
  }
  if (sort <= Sort::real && !is_number && !code.is_target(operand)) {
    for (const char* constant : {"0", "1"}) {
      editor.replace(operand, operand.span, constant, 4.8,
                     cat("uses ", as_code(text), " where it needs a constant"));
    }
  }
}

}  // namespace

void change_words(Editor& editor) {
  const Code& code = editor.code;
  for (size_t i = 0; i < code.statements.size(); ++i) {
    for (size_t token = code.statements[i].head.first; token < code.statements[i].head.end;
         ++token) {
      if (code.tokens[token].kind == Token::Kind::word && editor.may_change({token, token + 1})) {
        change_word(editor, i, token);
      }
    }
  }
  for (const Expression& expression : code.expressions) {
    if (!editor.may_change(expression.span)) {
      continue;
    }
    const bool is_query = expression.kind == Expression::Kind::call &&
                          starts_with(code.at(expression.span.first), "get_");
    if (expression.kind == Expression::Kind::name || expression.kind == Expression::Kind::number ||
        is_query || (expression.kind == Expression::Kind::member && expression.span.size() == 3)) {
      change_name(editor, expression);
    }
    if (expression.kind == Expression::Kind::number) {
      change_number(editor, expression);
    } else if (expression.kind == Expression::Kind::member) {
      change_member(editor, expression);
    } else {
      change_operator(editor, expression);
    }
  }
}

}  // namespace tutor
