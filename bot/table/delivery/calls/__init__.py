"""What every call to Discord needs: rate limiting, an understanding of its errors, and retries."""
