#include "keel/io/mesh_file.h"
