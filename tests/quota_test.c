// The cores that control groups allow, read from a made-up tree of them.
#include "base/quota.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/check.h"

static const char *const FOLDERS[] = {"pod", "pod/job", "cpu", "cpu/old"};
static const char *const FILES[] = {"member",
                                    "cpu.max",
                                    "pod/cpu.max",
                                    "pod/job/cpu.max",
                                    "cpu/old/cpu.cfs_quota_us",
                                    "cpu/old/cpu.cfs_period_us"};

static double quota_with(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  assert_true(file && fputs(text, file) >= 0 && !fclose(file));
  return gn_cpu_quota("member", ".");
}

TEST(the_tightest_group_above_the_process_counts) {
  char root[] = "/tmp/gnomon-quota-XXXXXX";
  assert_true(mkdtemp(root) && !chdir(root));
  for (size_t i = 0; i < 4; i++) assert_false(mkdir(FOLDERS[i], 0700));
  assert_true(isinf(quota_with("member", "0::/pod/job\n")));
  assert_true(isinf(quota_with("pod/job/cpu.max", "max 100000\n")));
  assert_true(quota_with("cpu.max", "800000 100000\n") == 8);
  assert_true(quota_with("pod/cpu.max", "250000 100000\n") == 2.5);

  assert_true(quota_with("member", "5:memory:/pod\n4:cpu,cpuacct:/old\n") == 8);
  quota_with("cpu/old/cpu.cfs_period_us", "50000\n");
  assert_true(quota_with("cpu/old/cpu.cfs_quota_us", "-1\n") == 8);
  assert_true(quota_with("cpu/old/cpu.cfs_quota_us", "150000\n") == 3);
  for (size_t i = 0; i < 6; i++) remove(FILES[i]);
  for (size_t i = 4; i-- > 0;) remove(FOLDERS[i]);
  remove(root);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_tightest_group_above_the_process_counts)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
