#include "tutor/analysis/build/build_errors.hpp"

#include <cstdlib>

#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

// Finds FILE:LINE:COLUMN at the start of the text.
std::optional<Diagnostic> parse_place(const std::string& text) {
  const std::vector<std::string> parts = split(text, ':');
  if (parts.size() < 4 || std::atoi(parts[1].c_str()) <= 0) {
    return std::nullopt;
  }
  return Diagnostic{parts[0], std::atoi(parts[1].c_str()),
                    trim(join({parts.begin() + 3, parts.end()}, ":")), std::atoi(parts[2].c_str())};
}

// An error in a library's header or a macro is reported there, with the student's line as a note.
Location first_own_line(const Sources& sources, const std::string& log) {
  for (const std::string& line : split(log, '\n')) {
    const std::optional<Diagnostic> place = parse_place(line);
    for (const SourceFile& file : sources.all()) {
      const fs::path named = fs::path(place ? place->file : "").lexically_normal();
      if (place && (named == file.name || named == file.path)) {
        return {file.name, place->line};
      }
    }
  }
  return {sources.host.name, 0};
}

// Without the way through common/'s headers and macros, each note of which quotes two lines.
std::string own_part(const Sources& sources, const std::string& log) {
  std::string kept;
  bool keeping = false;
  for (const std::string& line : split(log, '\n')) {
    if (!starts_with(line, " ")) {
      keeping = first_own_line(sources, line).line != 0;
    }
    kept += keeping ? line + "\n" : "";
  }
  for (const SourceFile& file : sources.all()) {
    kept = file.path.empty() ? kept : replace_all(kept, file.path.string(), file.shown_name());
  }
  return kept.empty() ? log : kept;
}

// The compiler notices a missing semicolon only at the next statement.
void move_to_missing_semicolon(const Sources& sources, Finding& finding) {
  const SourceFile* file = sources.find(finding.where.file);
  if (file != nullptr &&
      ends_with(trim(line_text(code_only(file->text), finding.where.line - 1)), ")")) {
    finding = {Kind::compile_error,
               Cause::missing_semicolon,
               {file->name, finding.where.line - 1},
               "A semicolon is missing at the end of this line."};
  }
}

// An argument too few or too many first shows as arguments of the wrong type.
std::string root_complaint(const std::string& log, const Diagnostic& first) {
  for (const std::string& line : split(log, '\n')) {
    const std::optional<Diagnostic> error = first_diagnostic(line, "error");
    if (error && error->line == first.line && starts_with(error->message, "too ")) {
      return error->message;
    }
  }
  return first.message;
}

// The functions and names that came after OpenCL 1.2, in an error about one that is unknown.
bool misses_newer_api(const std::string& log) {
  for (const std::string& line : split(log, '\n')) {
    for (const char* part : {"WithProperties", "WithIL", "clCloneKernel", "SVM", "clCreatePipe",
                             "cl_queue_properties", "cl_mem_properties"}) {
      if (contains(line, part) &&
          (contains(line, "declared") || contains(line, "not name a type") ||
           contains(line, "unknown type"))) {
        return true;
      }
    }
  }
  return false;
}

// The type that a complaint about two vector types asks for, such as "float3". Else empty.
std::string wanted_vector(const std::string& complaint) {
  const bool is_about_vectors = contains(complaint, "conversion") ||
                                contains(complaint, "convert") ||
                                contains(complaint, "incompatible type");
  const std::string type = between(complaint, "'", "'");
  const std::string bare = type.substr(type.rfind(' ') + 1);
  return is_about_vectors && contains(complaint, "vector") && !bare.empty() &&
                 std::isdigit(bare.back()) != 0
             ? bare
             : "";
}

bool lacks_terminator(const Sources& sources, const std::string& source) {
  const std::string& file = sources.kernel.text;
  return !file.empty() && contains(source, file + protocol::heap_filler);
}

}  // namespace

std::optional<Diagnostic> first_diagnostic(const std::string& log, const std::string& severity) {
  const std::string label = severity + ": ";
  for (std::string line : split(log, '\n')) {
    line = replace_all(line, "fatal " + label, label);
    if (const size_t at = line.find(label); at != std::string::npos) {
      // PoCL adds where a macro was defined: FILE:LINE:COLUMN <Spelling=...>: message.
      line = replace_all(line.erase(at, label.size()),
                         " <Spelling=" + between(line, "<Spelling=", ">") + ">", "");
      if (std::optional<Diagnostic> diagnostic = parse_place(line)) {
        return diagnostic;
      }
    }
  }
  return std::nullopt;
}

std::string excerpt(const std::string& log) {
  constexpr size_t most_lines = 12;
  constexpr size_t longest_line = 200;
  std::vector<std::string> lines = split(trim(log.substr(0, 1 << 16)), '\n');
  if (lines.size() > most_lines) {
    lines.resize(most_lines);
    lines.emplace_back("...");
  }
  for (std::string& line : lines) {
    line = line.size() > longest_line ? line.substr(0, longest_line) + "..." : line;
  }
  return join(lines, "\n");
}

Finding explain_compile_error(const Sources& sources, const ProcessResult& compiler) {
  Finding finding = {Kind::compile_error, Cause::unknown, first_own_line(sources, compiler.err)};
  const std::string missing = between(compiler.err, "undefined reference to `", "'");
  const std::optional<Diagnostic> error = first_diagnostic(compiler.err, "error");
  if (error) {
    finding.message = excerpt(root_complaint(compiler.err, *error));
  } else if (!missing.empty()) {
    finding.cause = Cause::undefined_reference;
    finding.message = cat("The linker finds no definition of ", excerpt(missing), ".");
  } else {
    finding.message = compiler.ending == Ending::exited
                          ? "The host program does not compile."
                          : "The compiler was stopped: it took too much time or memory.";
  }
  finding.log = excerpt(own_part(sources, compiler.err));
  if (misses_newer_api(compiler.err)) {
    finding.cause = Cause::newer_api;
    finding.details = {
        "That came after OpenCL 1.2, which the course's headers are set to. Use the 1.2 call, such "
        "as clCreateCommandQueue, or define CL_TARGET_OPENCL_VERSION as 300 above the first "
        "include."};
  } else if (error && starts_with(error->message, "expected ',' or ';' before")) {
    move_to_missing_semicolon(sources, finding);
  }
  return finding;
}

std::string kernel_warning(const Record& run) {
  const Call* build = run.trace.first_successful("clBuildProgram");
  const std::optional<Diagnostic> warning =
      first_diagnostic(build != nullptr ? build->get(field::log) : "", "warning");
  if (!warning) {
    return "";
  }
  const Location where =
      locate_kernel_line(run.sources, run.trace.source_of(*build), warning->file, warning->line);
  return cat("The kernel's compiler warns at ", where.file, ":", where.line, ": ",
             excerpt(warning->message));
}

std::optional<Finding> find_cut_source(const Record& run, const Call& failed) {
  const std::string source = run.trace.source_of(failed);
  const SourceFile& file = run.sources.kernel;
  if (source.empty() || !starts_with(file.text, source) || trim(source) == trim(file.text)) {
    return std::nullopt;
  }
  return Finding{
      failed.status() == CL_INVALID_KERNEL_NAME ? Kind::api_error : Kind::kernel_build_error,
      Cause::source_too_short,
      run.trace.maker(failed)->where,
      cat("clCreateProgramWithSource gets only the first ", source.size(), " of the ",
          file.text.size(), " bytes of ", file.name, "."),
      {"Read the whole file, and pass its length. The sizeof of a pointer or a std::string is not "
       "the length of its text."}};
}

Findings explain_kernel_build_error(const Record& run, const Call& build) {
  const Sources& sources = run.sources;
  const std::string source = run.trace.source_of(build);
  Finding finding = {Kind::kernel_build_error,
                     Cause::unknown,
                     {sources.kernel.name, 0},
                     "The kernel does not compile."};
  finding.log = excerpt(build.get(field::log));
  if (lacks_terminator(sources, source) && run.trace.maker(build)->get(field::has_lengths) != 0) {
    finding = {Kind::kernel_build_error,
               Cause::source_too_long,
               run.trace.maker(build)->where,
               cat("The length given to clCreateProgramWithSource is too great: it is ",
                   source.size(), " bytes, and the text ends after ",
                   source.find(sources.kernel.text) + sources.kernel.text.size(), "."),
               {"Pass the number of bytes that were read. That can be less than the file's size."}};
  } else if (lacks_terminator(sources, source)) {
    finding = {Kind::kernel_build_error,
               Cause::source_not_terminated,
               run.trace.maker(build)->where,
               "The source given to clCreateProgramWithSource runs on past the end of the file.",
               {"Without a length, the driver reads up to the next zero byte. Add a '\\0' after "
                "the text, or pass its length."}};
  } else if (const std::optional<Finding> cut = find_cut_source(run, build)) {
    finding = *cut;
  } else if (const std::optional<Diagnostic> error =
                 first_diagnostic(build.get(field::log), "error")) {
    finding.where = locate_kernel_line(sources, source, error->file, error->line, error->column);
    finding.message = excerpt(error->message);
    // The driver compiles a copy, under a name that means nothing to the student.
    finding.log = excerpt(
        replace_all(build.get(field::log), error->file,
                    finding.where.line == error->line ? finding.where.file : "(kernel source)"));
    if (split(finding.log, '\n').size() <= 2) {
      finding.log.clear();  // PoCL's log of a single error says no more than the message.
    }
    if (const std::string type = wanted_vector(error->message); !type.empty()) {
      finding.cause = Cause::vector_conversion;
      finding.details = {
          cat("No cast or assignment changes a vector's type. A function does, such as convert_",
              type, "(v).")};
    }
    if (contains(error->message, "changes address space")) {
      finding.cause = Cause::address_space;
      finding.details = {
          "A pointer's type says which memory it points into, and without a word for that it is "
          "__private. Write __global before the type of a pointer into a buffer."};
    }
  }

  Findings findings = {finding};
  if (run.trace.first_successful("clGetProgramBuildInfo") == nullptr) {
    findings.push_back(
        {Kind::unchecked_error, Cause::build_log_not_shown, build.where,
         "When the build fails, the program does not show why. Print CL_PROGRAM_BUILD_LOG from "
         "clGetProgramBuildInfo, or use CL_CHECK_BUILD."});
  }
  return findings;
}

}  // namespace tutor
