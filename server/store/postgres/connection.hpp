#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

struct pg_conn;
struct pg_result;

// Just enough of libpq, with ownership, deadlines and errors in C++ terms. Values travel in binary
// form, apart from the SQL. Every failure is a `StoreError`.
namespace gridstep::server::postgres {

/// The numbers are PostgreSQL's own.
enum class Type : unsigned { bytea = 17, bigint = 20, text = 25 };

class Array {
 public:
  explicit Array(Type element) : element_(element) {}

  void add(std::int64_t value);
  void add(std::string_view value);
  std::string encoded() const;

 private:
  Type element_;
  std::int64_t size_ = 0;
  std::string elements_;
};

/// The SQL must give it its type: `$1::bigint`.
struct Parameter {
  Parameter(std::int64_t value);
  Parameter(std::string value) : bytes(std::move(value)) {}
  Parameter(const Array& array) : bytes(array.encoded()) {}

  std::string bytes;
};

class Rows {
 public:
  explicit Rows(pg_result* result);

  int size() const;
  bool is_null(int row, int column) const;
  /// Of any width, or a boolean. Null gives 0.
  std::int64_t integer(int row, int column) const;
  std::string text(int row, int column) const;

 private:
  std::unique_ptr<pg_result, void (*)(pg_result*)> result_;
};

/// Of no more use once it has thrown.
class Connection {
 public:
  explicit Connection(const std::string& url);

  /// The statement is prepared on its first use, since planning it costs more than running it.
  Rows query(const char* sql, const std::vector<Parameter>& parameters = {});
  /// Any number of statements.
  void execute(const char* sql);
  /// False if the database has closed it while it lay unused.
  bool still_open();

 private:
  /// The name that the statement is prepared under.
  const std::string& prepared(const char* sql);
  Rows finish(int sent);
  void await(short events);
  [[noreturn]] void fail() const;

  std::unique_ptr<pg_conn, void (*)(pg_conn*)> handle_;
  std::map<std::string, std::string, std::less<>> prepared_;
};

/// Connections for any number of threads, opened as they are needed.
class Pool {
 public:
  explicit Pool(std::string url) : url_(std::move(url)) {}

  /// One statement, which is a transaction of its own.
  Rows query(const char* sql, const std::vector<Parameter>& parameters = {});

 private:
  Connection take();

  std::string url_;
  std::mutex mutex_;
  std::vector<Connection> idle_;
};

}  // namespace gridstep::server::postgres
