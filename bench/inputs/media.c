// A Vorbis decoder and a font rasterizer, with no main function.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>
#include <stb/stb_vorbis.h>
