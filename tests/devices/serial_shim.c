/* Lets the real libserialport take a pseudo-terminal for a serial port, by standing in for the four calls of the C
 * library in which the two differ. It does nothing until a test sets serial_shim_on. */

#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): the C library asks for this name.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <termios.h>
#include <unistd.h>

int serial_shim_on = 0;

static int is_missing_entry(const char* path) {
  static const char kPrefix[] = "/sys/class/tty/pts/";
  return serial_shim_on && strncmp(path, kPrefix, sizeof kPrefix - 1) == 0;
}

int lstat(const char* path, struct stat* about) {
  if (!is_missing_entry(path)) return fstatat(AT_FDCWD, path, about, AT_SYMLINK_NOFOLLOW);
  *about = (struct stat){.st_mode = S_IFLNK | 0777};
  return 0;
}

/* The name of lstat in a library that was built against a C library before 2.33, as Debian 12's is. */
int __lxstat(int version, const char* path, struct stat* about) { /* NOLINT(bugprone-reserved-identifier) */
  (void)version;
  return lstat(path, about);
}

ssize_t readlink(const char* path, char* target, size_t size) {
  if (!is_missing_entry(path)) return readlinkat(AT_FDCWD, path, target, size);
  return snprintf(target, size, "pts");
}

/* A pseudo-terminal has no modem lines. */
int ioctl(int descriptor, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void* const argument = va_arg(rest, void*);
  va_end(rest);
  const int result = (int)syscall(SYS_ioctl, descriptor, request, argument);
  const int modem_lines = request == TIOCMGET || request == TIOCMBIS || request == TIOCMBIC;
  if (!serial_shim_on || result == 0 || errno != ENOTTY || !modem_lines) return result;
  if (request == TIOCMGET) *(int*)argument = 0;
  return 0;
}

/* Nor has it a parity bit, though it remembers whether that would be odd. */
int tcsetattr(int descriptor, int when, const struct termios* wanted) {
  int (*real)(int, int, const struct termios*) = NULL;
  *(void**)&real = dlsym(RTLD_NEXT, "tcsetattr");
  struct termios line = *wanted;
  if (serial_shim_on) line.c_cflag &= ~(tcflag_t)PARENB;
  return real(descriptor, when, &line);
}
