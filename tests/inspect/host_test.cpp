// What `inspect` says of a host program's calls, however the program was built.
#include "tests/inspect/support.hpp"

namespace {

TEST_F(Inspect, RightHostProgramsPass) {
  build("host");
  for (const std::string name :
       {"rectangle", "rectangle_beside", "map_part", "user_event", "parts_apart"}) {
    EXPECT_EQ(findings("./host -- " + name), Lines()) << name;
  }
}

TEST_F(Inspect, MapsAndRectanglesTakePartInTheOrderOfCommands) {
  build("host");
  for (const std::string name : {"map_unordered", "rectangle_unordered"}) {
    EXPECT_EQ(findings("./host -- " + name),
              Lines{"data_race queues_not_ordered " + at("host.c", name)});
  }
}

TEST_F(Inspect, AnotherCallsLineIsGivenWithItsFileOrNotAtAll) {
  findings("host.c -- map_unordered");
  EXPECT_TRUE(contains(last.out, " of setup.h has finished"));
  findings("./bare -- map_unordered", "cc -w host.c -lOpenCL -o bare 2>/dev/null;");
  EXPECT_TRUE(contains(last.out, "before the clEnqueueNDRangeKernel has finished"));
}

TEST_F(Inspect, AUseAfterReleaseFailsEvenIfTheDriverSurvivesIt) {
  EXPECT_EQ(findings("host.c -- released_program"),
            Lines{"api_error used_after_release " + at("host.c", "clReleaseKernel(clCreate")});
}

TEST_F(Inspect, ABuiltProgramThatAsksForAGpuIsGivenTheDevice) {
  build("host");
  EXPECT_EQ(findings("./host -- gpu_only"), Lines());
  EXPECT_EQ(last.err, "0\n");
}

TEST_F(Inspect, ACloneKeepsItsArguments) {
  save("clone.c", R"c(#include "setup.h"
cl_kernel clCloneKernel(cl_kernel, cl_int*);
void* clSVMAlloc(cl_context, cl_mem_flags, size_t, cl_uint);
cl_int clSetKernelArgSVMPointer(cl_kernel, cl_uint, const void*);
int main(int argc, char** argv) {
  begin("kernel void work(global int* out) { out[1] = 1; }", "");
  cl_mem out = clCreateBuffer(context, 0, 4, NULL, NULL);
  clSetKernelArg(kernel, 0, sizeof(out), &out);
  if (argc > 1) clSetKernelArgSVMPointer(kernel, 0, clSVMAlloc(context, CL_MEM_READ_WRITE, 8, 0));
  cl_kernel clone = clCloneKernel(kernel, NULL);
  printf("%d\n", clEnqueueTask(queue, clone, 0, NULL, NULL));
  clFinish(queue);
  clReleaseKernel(clone);
  clReleaseMemObject(out);
  end();
})c");
  build("clone");
  EXPECT_EQ(findings("./clone"), Lines{"out_of_bounds past_end " + at("clone.c", "out[1]")});
  EXPECT_EQ(findings("./clone -- shared"),
            (Lines{"not_checked unknown_call", "not_checked memory_not_checked"}));
  EXPECT_EQ(last.err, "0\n");
}

TEST_F(Inspect, AUserEventThatIsSetTooLateIsNamed) {
  EXPECT_EQ(findings("host.c --timeout 3 -- user_event_too_late"),
            Lines{"timeout user_event_not_set " + at("host.c", "clCreateUserEvent")});
}

TEST_F(Inspect, ACallInAHeaderIsAtTheHeadersLine) {
  fs::create_directory("include");
  save("include/helper.h",
       "#include <CL/cl.h>\n\n\n\n"
       "inline void leak() { clCreateContextFromType(0, CL_DEVICE_TYPE_ALL, 0, 0, 0); }\n");
  save("leaky.cpp", "#include \"helper.h\"\nint main() { leak(); }\n");
  ASSERT_TRUE(shell("c++ -g -w -Iinclude leaky.cpp -lOpenCL -o leaky").succeeded());
  EXPECT_EQ(findings("leaky.cpp -I include"), Lines{"leak context_leaked helper.h:5"});
  EXPECT_EQ(findings("./leaky"), Lines{"leak context_leaked helper.h:5"});
}

TEST_F(Inspect, ACFileCanBeCompiledAsCpp) {
  save("mixed.c", "#include <string>\nint main() { return std::string().size(); }\n");
  EXPECT_EQ(findings("mixed.c"), Lines{"compile_error  mixed.c:1"});
  EXPECT_TRUE(contains(last.out, "add -x c++"));
  EXPECT_EQ(findings("mixed.c -x c++"), Lines{"not_checked calls_not_recorded"});
}

TEST_F(Inspect, AnInstalledProgramIsNamedByItsPath) {
  EXPECT_TRUE(contains(shell("\"$0\" inspect bash").err, "For the installed program, write /"));
}

TEST_F(Inspect, ManyLeaksAreOneFinding) {
  ASSERT_TRUE(shell("sed -i /clRelease/d setup.h launch.c").succeeded());
  EXPECT_EQ(findings(launching("")),
            Lines{"leak context_leaked " + at("setup.h", "clCreateContext")});
  EXPECT_TRUE(contains(last.out, "6 objects are never released"));
  EXPECT_TRUE(contains(last.out, "2 buffers, from launch.c:9, launch.c:11"));
}

TEST_F(Inspect, AProgramBehindAScriptOrDlopenIsSeen) {
  save("loads.c",
       "#include <dlfcn.h>\nint main() {\n  void* opencl = dlopen(\"libOpenCL.so.1\", RTLD_NOW);\n"
       "  void* (*make)(void*, long, void*, void*, void*) = dlsym(opencl, "
       "\"clCreateContextFromType\");\n"
       "  return !make(0, 4, 0, 0, 0) || !dlsym(opencl, \"clGetContextInfo\");\n}\n");
  ASSERT_TRUE(
      shell("cc -g loads.c -ldl -o loads; printf '#!/bin/sh\\n./loads\\n./loads\\n' >twice; "
            "chmod +x twice")
          .succeeded());
  EXPECT_EQ(findings("./twice"), Lines{"leak context_leaked loads.c:5"});
  EXPECT_TRUE(contains(last.out, "2 objects"));
}

TEST_F(InspectLong, TheCppBindingsInAnOptimisedCMakeBuildHaveTheirLines) {
  if (!shell("echo '#include <CL/opencl.hpp>' | c++ -E -x c++ - >/dev/null").succeeded()) {
    GTEST_SKIP() << "this needs the C++ bindings";
  }
  save("CMakeLists.txt",
       "cmake_minimum_required(VERSION 3.22)\nproject(bound CXX)\n"
       "add_executable(bound bound.cpp)\ntarget_link_libraries(bound OpenCL)\n");
  save("bound.cpp", R"cpp(#include <CL/opencl.hpp>
                          int main() {
                            cl::Program program(
                                "kernel void work(global int* out) { out[0] = "
                                "out[1]; }",
                                true);
                            cl::Buffer out(CL_MEM_READ_WRITE, sizeof(int));
                            cl::KernelFunctor<cl::Buffer>(program, "work")(cl::EnqueueArgs(1), out);
                            int pair[2];
                            cl::enqueueReadBuffer(out, CL_TRUE, 0, sizeof(pair), pair);
                            return cl::finish();
                          })cpp");
  ASSERT_TRUE(
      shell("cmake -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo && cmake --build build").succeeded());
  EXPECT_EQ(findings("build/bound"),
            (Lines{"api_error transfer_too_large " + at("bound.cpp", "enqueueReadBuffer"),
                   "out_of_bounds past_end " + at("bound.cpp", "out[1]")}));
}

TEST_F(InspectLong, PyOpenClGetsBothKindsOfCheck) {
  if (!shell("/usr/bin/python3 -c 'import pyopencl'").succeeded()) {
    GTEST_SKIP() << "this needs python3-pyopencl";
  }
  save("script.py", R"py(import numpy, pyopencl as cl
context = cl.create_some_context(False)
first, second = cl.CommandQueue(context), cl.CommandQueue(context)
out = cl.Buffer(context, cl.mem_flags.READ_WRITE, 256)
cl.Program(context, """
kernel void work(global int* out) {
  out[get_global_id(0) / 2] = get_global_id(0);
}""").build().work(first, (128,), None, out)
cl.enqueue_copy(second, numpy.empty(64, numpy.int32), out)
first.finish()
)py");
  EXPECT_EQ(findings("/usr/bin/python3 -- script.py"),
            (Lines{"data_race same_destination script.py:7", "data_race queues_not_ordered"}));
}

}  // namespace
