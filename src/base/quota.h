// The share of the machine that Linux's control groups allow a process.
#pragma once

// In cores; infinite if there is no limit. `membership` is a file like /proc/self/cgroup, and
// `root` is where the groups are mounted. Both versions of cgroups are read.
double gn_cpu_quota(const char *membership, const char *root);
