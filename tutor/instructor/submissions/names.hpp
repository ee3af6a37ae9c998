// People's names, as file names and as keys.
#pragma once

#include <string>

namespace tutor {

// What stays the same however a platform spells a name: "Núñez, Zoë" gives "nunezzoe".
std::string name_key(const std::string& name);

// The name itself if it is harmless as a file's name. Different names stay different.
std::string file_name_for(const std::string& name);

}  // namespace tutor
