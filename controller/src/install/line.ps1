# The line that is pasted. It runs install.ps1 from the first address that has it with the right checksum.
# Its lines are joined by spaces, so each ends in a separator.
$web = New-Object Net.WebClient;
$web.Proxy = $null;
foreach ($from in "@FIRST@", "@OTHERS@") {
    try { $bytes = $web.DownloadData("http://$from/install/install.ps1") } catch { continue };
    if ((Get-FileHash -InputStream ([IO.MemoryStream]::new($bytes))).Hash -eq '@CHECKSUM@') {
        & ([scriptblock]::Create([Text.Encoding]::UTF8.GetString($bytes))) $from $args;
        return
    }
};
throw 'Nothing was run: the controller is out of reach, or its script has changed. Make a new invitation.'
