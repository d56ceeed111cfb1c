#pragma once

// It sorts the values.
double median(double *values, int count);
