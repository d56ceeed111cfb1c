// An accessor's componentType.
#pragma once

enum { INT8 = 5120, UINT8, INT16, UINT16, UINT32 = 5125, FLOAT };
