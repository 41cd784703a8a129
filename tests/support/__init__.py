"""What tests share: throwaway servers, the product as real processes, clients and a browser."""
