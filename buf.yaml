version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
    - COMMENTS
  except:
    # The API is one file, so it does not sit in folders named after its package.
    - PACKAGE_DIRECTORY_MATCH
breaking:
  use:
    - FILE
